import { Colour, ContentSchema, SpaceKind, ViewSchema } from "@rapsheet/client/chase";
import { useMemo } from "preact/hooks";
import { t } from "../../i18n/index.ts";
import { Icon } from "../../ui/svg.tsx";
import { open } from "../kit/messages.ts";
import { type BoardProps, InTray } from "../kit/table.tsx";
import { City, offeredSpaces } from "./City.tsx";
import { Overlay, Thrown } from "./Overlay.tsx";
import { planOf } from "./plan.ts";
import { Marking } from "./Streets.tsx";
import { Counts, Drivers, Hand, Poster } from "./Tray.tsx";
import { Viewport } from "./Viewport.tsx";

const LEGEND: [SpaceKind, string][] = [
  [SpaceKind.HEADQUARTERS, t("Building clue")],
  [SpaceKind.PAULE, t("Van clue")],
  [SpaceKind.NEWS, t("News")],
  [SpaceKind.ROADWORKS, t("Roadworks")],
  [SpaceKind.SCENE, t("Red scene")],
];

export function Board(props: BoardProps) {
  const plan = useMemo(() => planOf(open(props.game.content, ContentSchema)), [props.game.content]);
  const view = open(props.game.view, ViewSchema);
  const { yourSeat } = props.game;
  const hand = yourSeat === undefined ? undefined : view.players[yourSeat]?.cards;
  const driving = view.players[view.turn ?? 0]?.space;
  return (
    <>
      <Viewport
        box={plan.box}
        car={driving ? plan.at(driving) : undefined}
        choices={offeredSpaces(plan, props.picker)}
        ede={view.scene ? plan.at(view.scene) : undefined}
        overlay={<Overlay {...props} view={view} />}
        beside={
          <>
            <Poster view={view} />
            <Thrown {...props} view={view} />
          </>
        }
      >
        <City {...props} plan={plan} view={view} />
      </Viewport>
      {hand && <Hand cards={hand} picker={props.picker} />}
      <InTray>
        <Drivers {...props} view={view} />
        <Counts view={view} />
        <Legend />
      </InTray>
    </>
  );
}

function Legend() {
  return (
    <ul class="legend" aria-label={t("Legend")}>
      {LEGEND.map(([kind, meaning]) => (
        <li key={kind}>
          <Icon size={34}>
            <Marking space={{ kind, colour: Colour.RED }} />
          </Icon>
          {meaning}
        </li>
      ))}
    </ul>
  );
}
