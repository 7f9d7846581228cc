import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { disarmChoices } from "../ui/arming.ts";

const CHOICES = ":is(.board, .tray) :is(button, [role=button]), .prompt .move, .all-moves button";

/** When a decision opens, brings its choices into view, and briefly disables them. */
export function useFreshChoices(
  table: RefObject<HTMLElement | null>,
  decision: number | undefined,
) {
  useLayoutEffect(() => {
    if (decision === undefined) return;
    disarmChoices(table.current?.querySelectorAll(CHOICES) ?? []);
    // A player who moves from the list of moves in words has the choices in view already.
    if (!table.current?.querySelector(".all-moves[open]")) scrollTo(0, 0);
  }, [decision]);
}
