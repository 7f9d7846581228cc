import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { disarm } from "../ui/arming.ts";

const CHOICES = "[data-target], .prompt .move, .all-moves button";

/** Briefly disables the choices when a new decision opens, or the bar above shifts the board. */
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
