import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { disarm } from "../ui/arming.ts";
import type { Picker } from "./picker.ts";

const CONTROLS = "[data-target], .prompt button";
const [OPEN, MOVE] = ["[data-target=open]", ".prompt .move"];
const IN_WORDS = ".all-moves[open] button";
/** Where the focus waits while there is nothing to choose. */
const RESTS = [".prompt .skip", ".prompt [tabindex='-1']"];
const FOCUSABLE = "a, button:enabled, input, summary, dialog, [tabindex]";
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

let usingKeys = false;
addEventListener("keydown", () => (usingKeys = true), { capture: true });
addEventListener("pointerdown", () => (usingKeys = false), { capture: true });

/** Arrows move between the things that can be clicked, and Escape takes back a half-made move. */
export function useKeyboard(table: RefObject<HTMLElement | null>, picker: Picker) {
  function focusFirst(...selectors: string[]) {
    if (!usingKeys) return;
    const found = selectors
      .map((selector) => table.current?.querySelector<HTMLElement>(selector))
      .find(Boolean);
    if (!found || found === document.activeElement) return;
    found.focus();
    disarm([found]); // Enter now means something else
  }

  // When the focused control is gone, focus the next choice, or the prompt until there is one.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const adrift = !focused?.matches(FOCUSABLE) || focused.matches(RESTS.join());
    if (adrift) focusFirst(IN_WORDS, OPEN, MOVE, ...RESTS);
  });
  useLayoutEffect(() => {
    if (picker.picked.length) focusFirst(MOVE, OPEN);
  }, [picker.picked.length]);

  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  function onKey(event: KeyboardEvent) {
    if (event.key === "Escape") picker.clear();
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
