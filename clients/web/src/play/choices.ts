import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { disarm } from "../ui/arming.ts";

const CHOICES = "[data-target], .prompt .move, .all-moves button";

/** Disarms the choices that stay on the page when a new decision opens, or the board is pushed. */
export function useFreshChoices(table: RefObject<HTMLElement | null>, decision: number) {
  const disarmAll = () => disarm(table.current?.querySelectorAll(CHOICES) ?? []);
  useLayoutEffect(disarmAll, [decision]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(disarmAll);
    const bars = table.current?.querySelector(".bars");
    if (bars) observer.observe(bars);
    return () => observer.disconnect();
  }, []);
}
