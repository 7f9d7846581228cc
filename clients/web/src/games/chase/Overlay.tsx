import { create } from "@bufbuild/protobuf";
import * as pb from "@rapsheet/client/chase";
import { t, tc, tx } from "../../i18n/index.ts";
import { Die } from "../../ui/Die.tsx";
import { Icon } from "../../ui/svg.tsx";
import { Name } from "../kit/Mat.tsx";
import { openIf } from "../kit/messages.ts";
import type { BoardProps } from "../kit/table.tsx";
import { CardFace } from "./Cards.tsx";
import { ids } from "./moves.ts";
import { Ede } from "./pieces.tsx";

type Props = Pick<BoardProps, "game" | "acting" | "picker"> & { view: pb.View };

const ROUTES = [1, 2, 3, 4, 5, 6];

/** What lies on top of the city: a news card or an arrest. It has no rings meanwhile. */
export function Overlay(props: Props) {
  const { game, view, acting } = props;
  const news = openIf(acting, pb.NewsDrawnSchema);
  if (news) {
    return (
      <div class="overlay news playing-card arriving" key={acting?.version}>
        <CardFace card={news.card ?? create(pb.CardSchema)} />
      </div>
    );
  }
  const roll = openIf(acting, pb.ArrestRolledSchema);
  const pending =
    [pb.Decision.ANNOUNCE_ARREST, pb.Decision.PUB].includes(view.decision) ||
    openIf(acting, pb.ArrestAnnouncedSchema) ||
    openIf(acting, pb.PubDeclinedSchema);
  if (roll || (pending && !game.result)) return <Arrest {...props} roll={roll} />;
  return null;
}

/** The die that was last rolled. */
export function Thrown({ game, view, acting }: Props) {
  const thrown = openIf(acting, pb.DieRolledSchema);
  const value = thrown?.rolled[0] ?? view.roll; // the view has none of the opening rolls
  if (!value || game.result) return null;
  return (
    <div class="thrown">
      <Die key={thrown && acting?.version} value={value} rolling={!!thrown} />
    </div>
  );
}

function Arrest({ game, view, picker, roll }: Props & { roll: pb.ArrestRolled | undefined }) {
  const blocked = (route: number) =>
    (roll ?? view).routes.includes(route) || picker.picked.includes(ids.route(route));
  return (
    <section class="overlay card arrest arriving" aria-label={t("Arrest")}>
      <h2>
        <Icon>
          <Ede />
        </Icon>
        <span>
          {tx("{name} has cornered Ede", {
            name: <Name seats={game.seats} seat={view.turn ?? 0} />,
          })}
        </span>
      </h2>
      <div class="routes">
        {ROUTES.map((route) => (
          <div key={route} class={blocked(route) ? "route blocked" : "route"}>
            <span {...picker.target(ids.route(route), t("Escape route {route}", { route }))}>
              <Die value={route} />
            </span>
            <small>{blocked(route) ? t("blocked") : tc("escape route", "open")}</small>
          </div>
        ))}
      </div>
      {roll ? (
        <p class="verdict">
          <Die value={roll.rolled[0] ?? 0} rolling />{" "}
          {roll.caught ? t("Caught!") : t("He slips away.")}
        </p>
      ) : (
        <p>{t("He is caught if the die shows a blocked route.")}</p>
      )}
    </section>
  );
}
