import type * as pb from "@rapsheet/client/chase";
import { t, tn } from "../../i18n/index.ts";

import { Stack } from "../../ui/Stack.tsx";
import { Icon } from "../../ui/svg.tsx";
import { Mat } from "../kit/Mat.tsx";
import type { BoardProps } from "../kit/table.tsx";
import { SceneBuilding } from "./buildings.tsx";
import { CardFace, effectOf, nameCard } from "./Cards.tsx";
import { ids } from "./moves.ts";
import { BUILDINGS, COLOURS, namePlace } from "./names.ts";
import { Car, Ede, Mug, Van } from "./pieces.tsx";

type Props = Pick<BoardProps, "game" | "acting" | "picker"> & { view: pb.View };

export function Drivers(props: Props) {
  return (
    <ul class="mats drivers" aria-label={t("Players")}>
      {props.view.players.map((player, seat) => (
        <Driver key={seat} {...props} player={player} seat={seat} />
      ))}
    </ul>
  );
}

/** Equal cards lie on one stack, whose top card is the one to click. */
export function Hand({ cards, picker }: { cards: pb.Card[]; picker: Props["picker"] }) {
  const idOf = (card: pb.Card) => ids.card(card.kind, card.steps);
  const stacks = [...new Map(cards.map((card) => [idOf(card), card]))];
  return (
    <section class="hand" aria-label={t("Your hand")}>
      {stacks.map(([id, card]) => {
        const count = cards.filter((each) => idOf(each) === id).length;
        return (
          <Stack key={id} count={count}>
            <div
              class="playing-card"
              {...picker.target(
                id,
                t("Play {card}", { card: `${nameCard(card)}, ${effectOf(card)}` }),
              )}
            >
              <CardFace card={card} />
            </div>
          </Stack>
        );
      })}
      {!cards.length && <p>{t("Your hand is empty. Stop on a newspaper to draw a card.")}</p>}
    </section>
  );
}

export function Counts({ view }: { view: pb.View }) {
  const facts = [
    view.round && t("Round {round}", { round: view.round }),
    tn("{count} scene change left", "{count} scene changes left", view.changesLeft),
    tn("{count} barrier in the depot", "{count} barriers in the depot", view.barriersInDepot),
  ];
  return <small>{facts.filter(Boolean).join(" · ")}</small>;
}

export function Poster({ view }: { view: pb.View }) {
  const { building, van } = view;
  const inPub = view.pubOwner !== undefined;
  return (
    <section class="card poster" aria-label={t("Ede")}>
      <h2>{view.arrestedBy === undefined ? t("Wanted") : t("Caught")}</h2>
      <div class="clues">
        <figure class={inPub ? undefined : "portrait"}>
          <Icon>{inPub ? <Mug /> : <Ede />}</Icon>
          <figcaption>{inPub ? t("In the pub") : t("Ede")}</figcaption>
        </figure>
        <figure key={`van ${van}`} class={van ? "clue arriving" : "clue unknown"}>
          <Icon>{van ? <Van colour={van} /> : <text font-size="34">?</text>}</Icon>
          <figcaption>{van ? COLOURS[van].van : t("Ask Paule")}</figcaption>
        </figure>
        <figure key={`building ${building}`} class={building ? "clue arriving" : "clue unknown"}>
          <Icon size={52}>
            {building ? (
              <SceneBuilding building={building} colour={van} />
            ) : (
              <text font-size="36">?</text>
            )}
          </Icon>
          <figcaption>{building ? BUILDINGS[building] : t("Ask at HQ")}</figcaption>
        </figure>
      </div>
    </section>
  );
}

function Driver({ game, acting, player, seat }: Props & { player: pb.Player; seat: number }) {
  const revealed = seat !== game.yourSeat && player.cards.length > 0;
  return (
    <Mat
      game={game}
      acting={acting}
      seat={seat}
      piece={
        <Icon size={52}>
          <Car seat={seat} />
        </Icon>
      }
      aside={<small>{tn("{count} card", "{count} cards", player.cardCount)}</small>}
    >
      {revealed && (
        <small>{t("Holds: {cards}", { cards: player.cards.map(nameCard).join(", ") })}</small>
      )}
      {player.space && (
        <span class="unseen">{t("At {place}", { place: namePlace(player.space) })}</span>
      )}
    </Mat>
  );
}
