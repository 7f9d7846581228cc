import type { Any } from "@bufbuild/protobuf/wkt";
import type { Game, LegalMove } from "@rapsheet/client";
import { useMemo, useState } from "preact/hooks";

/** One way to make a move: the ids of the things to click. With none, the move is a button. */
export interface Way {
  clicks: string[];
  anyOrder?: boolean;
  /** The last click only offers the move as a button, for a move that is easily regretted. */
  confirm?: boolean;
}

/** Turns clicks on a board into legal moves. A move is made once the clicks can mean no other. */
export interface Picker {
  picked: readonly string[];
  /** The moves that need no further click on the board, only a choice between them. */
  ready: LegalMove[];
  offers(id: string): boolean;
  /** Spread this on the element that stands for `id`. It is a button while it can be clicked. */
  target(id: string, label: string): object;
  clear(): void;
}

interface Candidate extends Way {
  move: LegalMove;
}

const fits = ({ clicks, anyOrder }: Way, picked: readonly string[]) =>
  picked.every((id, index) => (anyOrder ? clicks.includes(id) : clicks[index] === id));

/** A half-made move is kept while `decision` is the same and some legal move starts with it. */
export function usePicker(
  ways: (move: Any, view: Any) => Way[],
  game: Game,
  decision: number,
  play: (move: LegalMove) => void,
): Picker {
  const { legalMoves, view } = game;
  const all = useMemo(
    () =>
      legalMoves.flatMap((move): Candidate[] =>
        move.move && view ? ways(move.move, view).map((way) => ({ ...way, move })) : [],
      ),
    [ways, legalMoves, view],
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
    offers: (id) => offered.has(id),
    clear: () => setPicked([]),
    target(id, label) {
      if (picked.includes(id)) {
        return button(id, "picked", label, () => setPicked(picked.filter((each) => each !== id)));
      }
      if (!offered.has(id)) return {};
      const move = moveAfter(id);
      return button(id, "open", label, () => (move ? play(move) : setPicked([...picked, id])));
    },
  };
}

function button(id: string, state: "open" | "picked", label: string, press: () => void) {
  return {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    "aria-pressed": state === "picked" || undefined,
    "data-target": state,
    "data-id": id,
    onClick: press,
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      // As a click, so that `ui/arming.ts` sees it.
      event.currentTarget?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    },
  };
}

/** For a board that is only looked at. */
export const NO_PICKER: Picker = {
  picked: [],
  ready: [],
  offers: () => false,
  target: () => ({}),
  clear() {},
};
