// Chooses the part of the city that a close-up shows.
import type { Point } from "../../ui/svg.tsx";
import { distance } from "./plan.ts";

export interface Size {
  width: number;
  height: number;
}

/** The point in the middle of the window, and the pixels to a unit of the drawing. */
export interface Shot extends Point {
  scale: number;
}

/** The width of a target for a finger, in pixels. */
export const FINGER = 45;

/** Keeps a choice clear of the window's edge, in pixels. */
const MARGIN = 26;

/**
 * Fits the car and the choices into the window, with a scale from `least` to `usual`, unless
 * neighbouring choices would then be too close to tap. If they do not fit, it shows the most it can.
 */
export function frame(car: Point, choices: Point[], window: Size, least: number, usual: number) {
  const points = [car, ...choices];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  const [across, down] = [window.width - 2 * MARGIN, window.height - 2 * MARGIN];
  const fitting = Math.min(usual, across / (right - left), down / (bottom - top));
  const gaps = choices.flatMap((one, i) => choices.slice(0, i).map((two) => distance(one, two)));
  const closest = gaps.reduce((a, b) => Math.min(a, b), Infinity);
  const scale = Math.max(least, fitting, Math.min(1, FINGER / closest));

  const shown = (middle: Point) =>
    choices.filter(
      ({ x, y }) =>
        Math.abs(x - middle.x) * scale <= across / 2 + 1 &&
        Math.abs(y - middle.y) * scale <= down / 2 + 1,
    ).length;
  const middles = [{ x: (left + right) / 2, y: (top + bottom) / 2 }, ...points];
  const { x, y } = middles.reduce((best, each) => (shown(each) > shown(best) ? each : best));
  return { x, y, scale } satisfies Shot;
}
