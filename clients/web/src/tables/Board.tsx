import type { LegalMove } from "@rapsheet/client";
import type { Frame, Page, Typed } from "@rapsheet/client/table";
import { createPortal } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Scene } from "../play/pacer.ts";
import type { Picker } from "../play/picker.ts";
import { isTooEarly } from "../ui/arming.ts";
import { useStore } from "../ui/store.ts";
import { typed } from "./json.ts";
import { PlainBoard } from "./plain/PlainBoard.tsx";
import { Nameplate, SeatList } from "./Seats.tsx";
import type { Table } from "./table.ts";

export interface BoardProps {
  table: Table;
  scene: Scene;
  frame: Frame;
  picker: Picker;
  play?(move: LegalMove): void;
}

/** The `.board` and the `.tray`: the game's own, or else the plain ones. */
export function Board(props: BoardProps) {
  const { table, scene } = props;
  useStore(table.module);
  // The key mounts a table anew once the game has been loaded again.
  if (table.module.value) return <OwnBoard key={table} {...props} />;
  return <PlainBoard game={scene.game} failed={table.failed} />;
}

function OwnBoard(props: BoardProps) {
  const { table, scene, frame } = props;
  const { game, acting } = scene;
  const latest = useRef(props);
  latest.current = props;
  const [board, tray] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [plates] = useState(() => game.seats.map(() => document.createElement("span")));
  const [unplaced, setUnplaced] = useState<number[]>([]);
  const draw = useRef<(frame: Frame) => void>(undefined);

  useLayoutEffect(() => {
    const stop = new AbortController();
    const element = board.current as HTMLElement;
    const page = pageFor(latest, plates, tray.current as HTMLElement, stop.signal);
    watchForErrors(table, stop.signal);
    draw.current = table.call(({ mount }) => {
      const drawFrame = mount(element, page);
      if (typeof drawFrame === "function") return drawFrame;
      throw new TypeError("`mount` must return the function that draws a frame.");
    });
    return () => stop.abort();
  }, []);

  useLayoutEffect(() => {
    table.call(() => draw.current?.(frame));
    const missing = plates.flatMap((plate, seat) => (plate.isConnected ? [] : seat));
    if (missing.join() !== unplaced.join()) setUnplaced(missing);
  }, [frame]);

  return (
    <>
      <div ref={board} class="board" data-table="own" data-event={acting?.version} />
      <div class="tray">
        <SeatList game={game} seats={unplaced} />
        <div ref={tray} class="own-tray" />
      </div>
      {plates.map((plate, seat) => createPortal(<Nameplate game={game} seat={seat} />, plate))}
    </>
  );
}

function pageFor(
  latest: { current: BoardProps },
  plates: HTMLElement[],
  tray: HTMLElement,
  signal: AbortSignal,
): Page {
  const mayAct = () => !signal.aborted && !isTooEarly();
  /** The props that a move was last made from. The page locks the board only as it renders. */
  let used: BoardProps | undefined;
  for (const plate of plates) plate.className = "nameplate";
  return {
    tray,
    signal,
    play(move) {
      const { scene, play } = latest.current;
      const { legalMoves } = scene.game;
      const legal = legalMoves.find((each) => keyOf(typed(each.move)) === keyOf(move));
      if (!legal && legalMoves.length) console.warn("Not one of `legalMoves`:", keyOf(move));
      if (!legal || !mayAct() || used === latest.current) return;
      used = latest.current;
      play?.(legal);
    },
    nameplate(seat) {
      const plate = plates[seat];
      if (!plate) throw new RangeError(`There is no seat ${seat}.`);
      return plate;
    },
    pick(id) {
      if (mayAct()) latest.current.picker.pick(id);
    },
    clear: () => latest.current.picker.clear(),
  };
}

/** A move as JSON with sorted keys, since a table may write its fields in any order. */
const keyOf = ({ type, fields }: Typed) =>
  JSON.stringify({ type, fields }, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

/** A table also fails if it throws later, as in a click handler. It might take no more moves. */
function watchForErrors(table: Table, signal: AbortSignal) {
  function check(error: { stack?: string } | undefined, file?: string) {
    if (table.module.value && table.isNamedIn([file, error?.stack])) table.fail(error);
  }
  addEventListener("error", ({ error, filename }) => check(error, filename), { signal });
  addEventListener("unhandledrejection", ({ reason }) => check(reason), { signal });
}
