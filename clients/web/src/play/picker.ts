import type { Game, LegalMove } from "@rapsheet/client";
import type { Way } from "@rapsheet/client/table";
import { useMemo, useState } from "preact/hooks";
import { fieldsOf } from "../tables/json.ts";
import type { Table } from "../tables/table.ts";
import { useStore } from "../ui/store.ts";

/** Turns clicks on a board into legal moves. A move is made once the clicks can mean no other. */
export interface Picker {
  picked: readonly string[];
  /** The moves that need no further click on the board, only a choice between them. */
  ready: LegalMove[];
  /** The ids that can be clicked next. */
  offered: readonly string[];
  /** Picks an id that is offered, or drops one that is picked. */
  pick(id: string): void;
  clear(): void;
}

interface Candidate extends Way {
  move: LegalMove;
}

const fits = ({ clicks, anyOrder }: Way, picked: readonly string[]) =>
  picked.every((id, index) => (anyOrder ? clicks.includes(id) : clicks[index] === id));

/** A half-made move is kept while `decision` is the same and some legal move starts with it. */
export function usePicker(
  table: Table,
  game: Game,
  decision: number,
  play: (move: LegalMove) => void,
): Picker {
  const { legalMoves, view } = game;
  const module = useStore(table.module);
  const all = useMemo(
    () =>
      legalMoves.flatMap((move): Candidate[] =>
        table.ways(move, fieldsOf(view)).map((way) => ({ ...way, move })),
      ),
    [module, legalMoves, view],
  );
  const [state, setState] = useState({ decision, picked: [] as string[] });
  const holds = state.decision === decision && all.some((each) => fits(each, state.picked));
  const picked = holds ? state.picked : [];
  const setPicked = (picked: string[]) => setState({ decision, picked });

  const candidates = all.filter((each) => fits(each, picked));
  const offered = new Set(
    candidates.flatMap(({ clicks, anyOrder }) =>
      anyOrder ? clicks : clicks.slice(picked.length, picked.length + 1),
    ),
  );
  const moveAfter = (id: string) => {
    const [only, ...others] = candidates.filter((each) => fits(each, [...picked, id]));
    if (only?.confirm) return undefined;
    return only?.clicks.length === picked.length + 1 && !others.length ? only.move : undefined;
  };

  return {
    picked,
    ready: candidates.filter((each) => each.clicks.length === picked.length).map((c) => c.move),
    offered: [...offered],
    clear: () => setPicked([]),
    pick(id) {
      if (picked.includes(id)) return setPicked(picked.filter((each) => each !== id));
      if (!offered.has(id)) return;
      const move = moveAfter(id);
      if (move) play(move);
      else setPicked([...picked, id]);
    },
  };
}

/** For a board that is only looked at. */
export const NO_PICKER: Picker = {
  picked: [],
  ready: [],
  offered: [],
  pick() {},
  clear() {},
};
