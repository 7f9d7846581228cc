import { useLayoutEffect, useRef } from "preact/hooks";

/** What Escape can back out of, oldest first. */
const layers: { current: () => void }[] = [];

addEventListener("keydown", ({ key, repeat }) => {
  if (key === "Escape" && !repeat) layers.at(-1)?.current();
});

/** While `active`, Escape calls `back`. One press backs out of one thing: the one opened last. */
export function useEscape(active: boolean, back: () => void) {
  const layer = useRef(back);
  layer.current = back;
  useLayoutEffect(() => {
    if (!active) return;
    layers.push(layer);
    return () => void layers.splice(layers.indexOf(layer), 1);
  }, [active]);
}
