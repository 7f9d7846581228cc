import { type Space, SpaceKind } from "@rapsheet/client/chase";
import { tc } from "../../i18n/index.ts";
import { at, INK, PAPER, type Point } from "../../ui/svg.tsx";
import { Headquarters, PAINTS, Paule, SceneBuilding } from "./buildings.tsx";
import { COLOURS, nameSpace } from "./names.ts";
import { Newspaper } from "./pieces.tsx";
import type { Plan } from "./plan.ts";
import { Scenery } from "./Scenery.tsx";

/** What is printed on the board, and so never changes. */
export function Streets({ plan }: { plan: Plan }) {
  const roads = plan.stretches
    .map(({ from, to }) => `M${from.x} ${from.y}L${to.x} ${to.y}`)
    .join("");
  return (
    <>
      <rect {...plan.box} fill="#bfd29a" />
      <g fill="none" stroke-linecap="round">
        <path d={roads} stroke="#a9bf85" stroke-width="48" />
        <path d={roads} stroke="#efe6cd" stroke-width="43" />
        <path d={roads} stroke="#565c69" stroke-width="33" />
      </g>
      <Scenery ground={plan.vacant} />
      {plan.stretches.map((each, index) => each.oneWay && <Arrow key={index} {...each} />)}
      {plan.spaces.map((space) => {
        const plot = plan.plots.get(space.id);
        return (
          <g key={space.id}>
            <title>{nameSpace(space)}</title>
            {plot && <Plot space={space} plot={plot} />}
            <g transform={at(space)}>
              <Marking space={space} />
            </g>
          </g>
        );
      })}
    </>
  );
}

function Arrow({ from, to }: { from: Point; to: Point }) {
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  return (
    <path
      d="M-9-3h7v-6l11 9-11 9v-6h-7z"
      fill="#fff"
      transform={`${at(middle)} rotate(${degrees})`}
    />
  );
}

function Plot({ space, plot }: { space: Space & Point; plot: Point }) {
  return (
    <>
      <path d={`M${space.x} ${space.y}L${plot.x} ${plot.y}`} stroke="#efe6cd" stroke-width="12" />
      <g transform={at(plot, 1.08)}>
        <ellipse cy="19" rx="24" ry="4" fill="#0003" />
        {space.kind === SpaceKind.SCENE && <SceneBuilding {...space} />}
        {space.kind === SpaceKind.HEADQUARTERS && <Headquarters />}
        {space.kind === SpaceKind.PAULE && <Paule />}
      </g>
    </>
  );
}

/** A scene carries the initial of its colour, for those who cannot tell the colours apart. */
export function Marking({ space }: { space: Pick<Space, "kind" | "colour"> }) {
  switch (space.kind) {
    case SpaceKind.SCENE:
      return <Disc fill={PAINTS[space.colour]} ink={INK} sign={COLOURS[space.colour].initial} />;
    case SpaceKind.HEADQUARTERS:
      return <Disc fill="#24488f" ink={PAPER} sign={tc("headquarters", "HQ")} />;
    case SpaceKind.PAULE:
      return <Disc fill="#8a5a2e" ink={PAPER} sign={tc("Paule", "P")} />;
    case SpaceKind.START:
      return <Disc fill={INK} ink={PAPER} sign={tc("start", "S")} />;
    case SpaceKind.NEWS:
      return (
        <g transform="rotate(-8) scale(.66)">
          <Newspaper />
        </g>
      );
    case SpaceKind.ROADWORKS:
      return (
        <g class="inked">
          <path d="M0-15l15 26h-30z" fill="#ff9f2e" />
          <path d="M0-5v8M0 7v.1" stroke-width="3" />
        </g>
      );
    default:
      return <circle r="7.5" fill="#a7adb8" />;
  }
}

function Disc({ fill, ink, sign }: { fill: string; ink: string; sign: string }) {
  return (
    <>
      <circle r="14" fill={fill} stroke={PAPER} stroke-width="2" />
      <text y="1" font-size={sign.length > 1 ? 12 : 15} fill={ink}>
        {sign}
      </text>
    </>
  );
}
