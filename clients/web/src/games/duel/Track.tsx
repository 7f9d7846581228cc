import { Phase, type View } from "@rapsheet/client/duel";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../i18n/index.ts";
import { wantsMotion } from "../../ui/browser.ts";
import { DieFace } from "../../ui/Die.tsx";
import { at, place } from "../../ui/svg.tsx";
import type { Picker } from "../kit/picker.ts";
import { BEAT } from "../kit/table.tsx";
import { isPrepared } from "./effects.ts";
import { HEIGHT, REACH, SPACES, sideOf, small, TRACK, trackPoint, WIDTH, walk } from "./layout.ts";
import { ids } from "./moves.ts";
import { partyOf } from "./parties.ts";
import { Boss, ShadowPawn } from "./pieces.tsx";

/** Each pawn has its own place on a space, so that all three can share one. */
const SHIFTS = { bosses: [-62, -12], shadow: 36, sign: 76 };

export function Track({ view, picker }: { view: View; picker: Picker }) {
  const from = view.phase === Phase.MOVEMENT_DIE ? view.gangs[view.seat]?.space : undefined;
  const dice = view.dice.filter((die) => picker.offers(ids.die(die)));
  return (
    <>
      <rect
        class="ring-road"
        x={-REACH.x}
        y={-REACH.y}
        width={2 * REACH.x}
        height={2 * REACH.y}
        rx="26"
      />
      {SPACES.map((space) => {
        const die = from && dice.find((each) => walk(from, each) === space);
        return <Space key={space} space={space} die={die} picker={picker} />;
      })}
      {view.gangs.map((gang, seat) => (
        <Pawn key={seat} space={gang.space} shift={SHIFTS.bosses[seat] ?? 0}>
          <Boss party={partyOf(seat)} />
        </Pawn>
      ))}
      {isPrepared(view) && view.shadowSpace > 0 && (
        <Pawn space={view.shadowSpace} shift={SHIFTS.shadow}>
          <g class="shadow-pawn">
            <ShadowPawn />
          </g>
        </Pawn>
      )}
    </>
  );
}

/**
 * A space that a die would take the boss to shows that die, and picks it when clicked. Tab skips
 * it, and stops at the die itself. On a phone it is too narrow to tap, and only shows the die.
 */
function Space({ space, die, picker }: { space: number; die: number | undefined; picker: Picker }) {
  const length = sideOf(space) % 2 ? HEIGHT : WIDTH;
  const depth = TRACK - 12;
  const label = t("Move {die} to space {space}", { die: die ?? 0, space });
  return (
    <g
      class={die ? "track-space reached" : "track-space"}
      {...(die && !small.matches ? { ...picker.target(ids.die(die), label), tabindex: -1 } : {})}
    >
      <g transform={`${at(trackPoint(space))} rotate(${90 * sideOf(space)})`}>
        <rect class="paving" x={-length / 2} y={-depth / 2} width={length} height={depth} rx="10" />
        <path class="clockwise" d="M-6-9l10 9-10 9" />
        <path class="pointer" d={`M-11 ${depth / 2}l11 11 11-11z`} />
        <rect class="ring" x={-length / 2} y={-depth / 2} width={length} height={depth} rx="10" />
      </g>
      <g transform={at(trackPoint(space, SHIFTS.sign - (die ? 6 : 0)), die ? 0.72 : 1)}>
        {die ? <DieFace value={die} /> : <text font-size="17">{space}</text>}
      </g>
    </g>
  );
}

/** Walks clockwise, space by space, to wherever it is put. */
function Pawn(props: { space: number; shift: number; children: ComponentChildren }) {
  const { space, shift } = props;
  const element = useRef<SVGGElement>(null);
  const last = useRef(space);
  useLayoutEffect(() => {
    const [from, steps] = [last.current, (space - last.current + 12) % 12];
    last.current = space;
    if (!steps || steps > 6 || !wantsMotion()) return;
    const path = Array.from({ length: steps + 1 }, (_, step) =>
      trackPoint(walk(from, step), shift),
    );
    element.current?.animate(path.map(place), { duration: 1.4 * BEAT, easing: "ease-in-out" });
  }, [space, shift]);
  return (
    <g ref={element} class="pawn" style={place(trackPoint(space, shift))}>
      {props.children}
    </g>
  );
}
