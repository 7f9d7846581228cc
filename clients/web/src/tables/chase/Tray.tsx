import * as pb from "@rapsheet/client/chase";

import { Icon } from "../../ui/svg.tsx";
import { counted, inWords } from "../../ui/words.ts";
import { Mat } from "../Mat.tsx";
import type { BoardProps } from "../table.ts";
import { SceneBuilding } from "./buildings.tsx";
import { CardFace, nameCard } from "./Cards.tsx";
import { ids } from "./moves.ts";
import { Car, Ede, Mug, Van } from "./pieces.tsx";

type Props = Pick<BoardProps, "game" | "picker"> & { view: pb.View };

export function Tray(props: Props) {
  const { game, view } = props;
  const hand = game.yourSeat === undefined ? undefined : view.players[game.yourSeat]?.cards;
  return (
    <div class="tray">
      {hand && <Hand cards={hand} picker={props.picker} />}
      <Poster view={view} />
      <ul class="mats" aria-label="Players">
        {view.players.map((player, seat) => (
          <Driver key={seat} {...props} player={player} seat={seat} />
        ))}
      </ul>
    </div>
  );
}

function Hand({ cards, picker }: { cards: pb.Card[]; picker: Props["picker"] }) {
  return (
    <section class="hand" aria-label="Your hand">
      {cards.map((card, index) => (
        <div
          key={index}
          class="playing-card"
          {...picker.target(ids.card(card.kind, card.steps), `Play ${nameCard(card)}`)}
        >
          <CardFace card={card} />
        </div>
      ))}
      {!cards.length && <p>Your hand is empty. Stop on a newspaper to draw a card.</p>}
    </section>
  );
}

function Poster({ view }: { view: pb.View }) {
  const { building, van } = view;
  const inPub = view.pubOwner !== undefined;
  return (
    <section class="card poster" aria-label="Ede">
      <h2>{view.arrestedBy === undefined ? "Wanted" : "Caught"}</h2>
      <div class="clues">
        <figure>
          <Icon>{inPub ? <Mug /> : <Ede />}</Icon>
          <figcaption>{inPub ? "In the pub" : "Ede"}</figcaption>
        </figure>
        <figure key={`van ${van}`} class={van ? "clue arriving" : "clue unknown"}>
          <Icon>{van ? <Van colour={van} /> : <text font-size="34">?</text>}</Icon>
          <figcaption>{van ? inWords(`${pb.Colour[van]} van`) : "Ask Paule"}</figcaption>
        </figure>
        <figure key={`building ${building}`} class={building ? "clue arriving" : "clue unknown"}>
          <Icon size={52}>
            {building ? (
              <SceneBuilding building={building} colour={van} />
            ) : (
              <text font-size="36">?</text>
            )}
          </Icon>
          <figcaption>{building ? inWords(pb.Building[building]) : "Ask at HQ"}</figcaption>
        </figure>
      </div>
      <small>
        Round {view.round} · {counted(view.changesLeft, "scene change")} and{" "}
        {counted(view.barriersInDepot, "barrier")} left
      </small>
    </section>
  );
}

function Driver({ game, player, seat }: Props & { player: pb.Player; seat: number }) {
  const revealed = seat !== game.yourSeat && player.cards.length > 0;
  return (
    <Mat
      game={game}
      seat={seat}
      piece={
        <Icon size={52}>
          <Car seat={seat} />
        </Icon>
      }
      aside={<small>{counted(player.cardCount, "card")}</small>}
    >
      {revealed && <small>Holds: {player.cards.map(nameCard).join(", ")}</small>}
      {player.space && <span class="unseen">At {inWords(player.space)}</span>}
    </Mat>
  );
}
