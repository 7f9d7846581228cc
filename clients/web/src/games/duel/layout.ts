import type { Point } from "../../ui/svg.tsx";

/** A screen on which only the districts are large enough to tap. It is the same in duel.css. */
export const small = matchMedia("(width < 46rem) or (height < 30rem)");

export const WIDTH = 212;
export const HEIGHT = 184;
const GAP = 12;
export const TRACK = 62;

const [ACROSS, DOWN] = [WIDTH + GAP, HEIGHT + GAP];
/** From the middle of the board to the middle of the track. */
export const REACH = { x: 1.5 * ACROSS + TRACK / 2, y: 1.5 * DOWN + TRACK / 2 };

/** From the middle of the board to its edge. */
export const EDGE = { x: REACH.x + TRACK / 2 + 2, y: REACH.y + TRACK / 2 + 2 };

export const SPACES = Array.from({ length: 12 }, (_, index) => index + 1);

export const centreOf = (district: number): Point => ({
  x: (((district - 1) % 3) - 1) * ACROSS,
  y: (Math.floor((district - 1) / 3) - 1) * DOWN,
});

/** The style that tells the CSS of a close-up where its district lies. */
export function closeUpOf(district: number) {
  const { x, y } = centreOf(district);
  return { "--x": `${x}px`, "--y": `${y}px` };
}

/** 0 to 3: top, right, bottom, left. */
export const sideOf = (space: number) => Math.floor((space - 1) / 3);

/** A point on a space of the track, `shift` clockwise from its middle. */
export function trackPoint(space: number, shift = 0): Point {
  const side = sideOf(space);
  const along = (((space - 1) % 3) - 1) * (side % 2 ? DOWN : ACROSS) + shift;
  const sign = side < 2 ? 1 : -1;
  return side % 2
    ? { x: sign * REACH.x, y: sign * along }
    : { x: sign * along, y: -sign * REACH.y };
}

export const walk = (space: number, steps: number) => ((space - 1 + steps) % 12) + 1;
