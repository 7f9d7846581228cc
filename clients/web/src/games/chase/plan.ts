import { type Content, Side, type Space, SpaceKind } from "@rapsheet/client/chase";
import type { Point } from "../../ui/svg.tsx";

/** The usual distance between neighbours, in the drawing's units. */
export const STEP = 48;

/** Where everything on a board is drawn. */
export interface Plan {
  box: Point & { width: number; height: number };
  spaces: (Space & Point)[];
  at(id: string): Point;
  /** Each pair of neighbours, in the direction of their street. */
  stretches: { from: Point; to: Point; oneWay: boolean }[];
  /** By space: where its building stands. */
  plots: Map<string, Point>;
  /** Free ground, for trees and houses. */
  vacant: Point[];
}

const SIDES = new Map([
  [Side.NORTH, { x: 0, y: -1 }],
  [Side.EAST, { x: 1, y: 0 }],
  [Side.SOUTH, { x: 0, y: 1 }],
  [Side.WEST, { x: -1, y: 0 }],
]);
const BUILT_ON = [SpaceKind.SCENE, SpaceKind.HEADQUARTERS, SpaceKind.PAULE];

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const beside = (a: Point, way: Point) => ({ x: a.x + way.x * STEP, y: a.y + way.y * STEP });

/** An operator's board may use any unit, so the median stretch is scaled to one step. */
export function planOf(content: Content): Plan {
  const lengths = stretchesOf(content, locator(content.spaces)).map((s) => distance(s.from, s.to));
  const scale = STEP / (lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? 1);
  const spaces = content.spaces.map((s) => ({ ...s, x: s.x * scale, y: s.y * scale }));
  const at = locator(spaces);
  const stretches = stretchesOf(content, at);

  const plots = new Map<string, Point>();
  const room = (point: Point) =>
    Math.min(
      ...stretches.map(({ from, to }) => distanceToLine(point, from, to)),
      ...[...plots.values()].map((plot) => distance(point, plot)),
    );
  for (const space of spaces.filter(({ kind }) => BUILT_ON.includes(kind))) {
    const given = SIDES.get(space.side);
    const choices = (given ? [given] : [...SIDES.values()]).map((way) => beside(space, way));
    plots.set(space.id, choices.sort((a, b) => room(b) - room(a))[0] ?? space);
  }

  const box = boxAround([...spaces, ...plots.values()]);
  const inBox = ({ x, y }: Point) =>
    x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
  const vacant = groundNear(spaces).filter((point) => inBox(point) && room(point) > 0.9 * STEP);
  return { box, spaces, at, stretches, plots, vacant };
}

function locator(spaces: Space[]): Plan["at"] {
  const byId = new Map(spaces.map((space) => [space.id, space]));
  return (id) => byId.get(id) ?? { x: 0, y: 0 };
}

function stretchesOf({ streets }: Content, at: Plan["at"]): Plan["stretches"] {
  return streets.flatMap(({ spaces, oneWay }) =>
    spaces.slice(1).map((id, index) => ({ from: at(spaces[index] ?? id), to: at(id), oneWay })),
  );
}

function distanceToLine(point: Point, from: Point, to: Point) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
  const share = Math.max(0, Math.min(1, along));
  return distance(point, { x: from.x + share * dx, y: from.y + share * dy });
}

function boxAround(points: Point[]): Plan["box"] {
  const margin = 0.8 * STEP;
  const [xs, ys] = [points.map((p) => p.x), points.map((p) => p.y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/** The grid points within two steps of a space, each once. */
function groundNear(spaces: Point[]): Point[] {
  const offsets = [-2, -1, 0, 1, 2];
  const snap = (value: number, by: number) => (Math.round(value / STEP) + by) * STEP;
  const points = spaces.flatMap(({ x, y }) =>
    offsets.flatMap((dx) => offsets.map((dy) => ({ x: snap(x, dx), y: snap(y, dy) }))),
  );
  return [...new Map(points.map((point) => [`${point.x} ${point.y}`, point])).values()];
}
