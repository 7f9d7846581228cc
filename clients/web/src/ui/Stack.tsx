import type { ComponentChildren } from "preact";

/** Equal dice or cards, drawn as one with their number. The child is the one to click. */
export function Stack({ count, children }: { count: number; children: ComponentChildren }) {
  return (
    <span class="stack" data-count={count}>
      {children}
      {count > 1 && <b class="copies">×{count}</b>}
    </span>
  );
}
