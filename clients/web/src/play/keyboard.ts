import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { disarm } from "../ui/arming.ts";
import { useEscape } from "../ui/escape.ts";
import type { Picker } from "./picker.ts";

const ON_BOARD = ".board button:enabled:not([data-harmless])";
const CONTROLS = `[data-target], .prompt button, ${ON_BOARD}`;
const [OPEN, MOVE] = ["[data-target=open]", ".prompt .move"];
const IN_WORDS = ".all-moves[open] button";
/** Where the focus waits while there is nothing to choose. */
const RESTS = [".prompt .skip", ".prompt [tabindex='-1']"];
const FOCUSABLE = "a, button:enabled, input, select, summary, dialog, [tabindex]";
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

let usingKeys = false;
addEventListener("keydown", ({ key }) => (usingKeys ||= /^(Tab|Enter| |Arrow.*)$/.test(key)), {
  capture: true,
});
addEventListener("pointerdown", () => (usingKeys = false), { capture: true });

/**
 * Arrows move between the things that can be clicked, and Escape takes back a half-made move.
 *
 * The focus is put on a choice only when the player is asked something new. After anything else,
 * Enter must not make a move.
 */
export function useKeyboard(
  table: RefObject<HTMLElement | null>,
  { picked, clear }: Picker,
  decision: number | undefined,
) {
  function focusFirst(...selectors: string[]) {
    if (!usingKeys) return;
    const found = selectors
      .map((selector) => table.current?.querySelector<HTMLElement>(selector))
      .find(Boolean);
    if (!found || found === document.activeElement) return;
    found.focus();
    disarm([found]); // Enter now means something else
  }

  const last = useRef<{ decision?: number; picked: readonly string[] }>({ picked });
  useLayoutEffect(() => {
    const before = last.current;
    last.current = { decision, picked };
    const focused = document.activeElement;
    const adrift = !focused?.matches(FOCUSABLE) || focused.matches(RESTS.join());
    const dropped = before.picked.find((id) => !picked.includes(id));
    if (decision !== before.decision) {
      if (adrift) focusFirst(IN_WORDS, OPEN, MOVE, ON_BOARD, ...RESTS);
    } else if (dropped) focusFirst(`[data-id="${CSS.escape(dropped)}"]`, ...RESTS);
    else if (picked.length > before.picked.length) focusFirst(MOVE, OPEN);
    else if (adrift) focusFirst(...RESTS);
  });

  useEscape(picked.length > 0, clear);
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  function onKey(event: KeyboardEvent) {
    const [arrow, from] = [ARROWS[event.key], event.target];
    if (!arrow || !(from instanceof Element) || !from.matches(CONTROLS)) return;
    event.preventDefault();
    const controls = [...(table.current?.querySelectorAll<HTMLElement>(CONTROLS) ?? [])];
    nearest(from, controls, arrow)?.focus();
  }
}

function nearest(from: Element, others: HTMLElement[], [right, down]: [number, number]) {
  const origin = centre(from);
  return others
    .map((element) => {
      const { x, y } = centre(element);
      const [dx, dy] = [x - origin.x, y - origin.y];
      const [ahead, aside] = [dx * right + dy * down, Math.abs(dx * down + dy * right)];
      return { element, ahead, cost: ahead + 2 * aside };
    })
    .filter(({ ahead }) => ahead > 4)
    .sort((a, b) => a.cost - b.cost)[0]?.element;
}

function centre(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
