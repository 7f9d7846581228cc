import { Colour, ContentSchema, SpaceKind, ViewSchema } from "@rapsheet/client/chase";
import { useMemo } from "preact/hooks";
import { Icon } from "../../ui/svg.tsx";
import { open } from "../any.ts";
import type { BoardProps } from "../table.ts";
import { City } from "./City.tsx";
import { Overlay } from "./Overlay.tsx";
import { planOf } from "./plan.ts";
import { Marking } from "./Streets.tsx";
import { Tray } from "./Tray.tsx";
import { Viewport } from "./Viewport.tsx";

const LEGEND: [SpaceKind, string][] = [
  [SpaceKind.HEADQUARTERS, "Building clue"],
  [SpaceKind.PAULE, "Van clue"],
  [SpaceKind.NEWS, "News"],
  [SpaceKind.ROADWORKS, "Roadworks"],
  [SpaceKind.SCENE, "Red scene"],
];

export function Board(props: BoardProps) {
  const plan = useMemo(() => planOf(open(props.content, ContentSchema)), [props.content]);
  const view = open(props.view, ViewSchema);
  const driving = view.players[view.turn ?? 0]?.space;
  return (
    <>
      <Viewport
        box={plan.box}
        follow={driving ? plan.at(driving) : undefined}
        overlay={<Overlay {...props} view={view} />}
        legend={<Legend />}
      >
        <City {...props} plan={plan} view={view} />
      </Viewport>
      <Tray {...props} view={view} />
    </>
  );
}

function Legend() {
  return (
    <ul class="legend" aria-label="Legend">
      {LEGEND.map(([kind, meaning]) => (
        <li key={kind}>
          <Icon size={34} label={SpaceKind[kind].toLowerCase()}>
            <Marking space={{ kind, colour: Colour.RED }} />
          </Icon>
          {meaning}
        </li>
      ))}
    </ul>
  );
}
