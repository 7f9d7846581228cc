import { useState } from "preact/hooks";

export const PAGE_SIZE = 5;
export const REFRESH_MILLIS = 3000;

/** Remembers the page tokens that led here, so that there is a way back. */
export function usePaging() {
  const [trail, setTrail] = useState<string[]>([]);
  const buttons = (next = "") =>
    (next || trail.length > 0) && (
      <p class="buttons">
        <button
          type="button"
          class="quiet"
          disabled={!trail.length}
          onClick={() => setTrail(trail.slice(0, -1))}
        >
          Previous
        </button>
        <button
          type="button"
          class="quiet"
          disabled={!next || trail.includes(next)}
          onClick={() => setTrail([...trail, next])}
        >
          Next
        </button>
      </p>
    );
  return { pageToken: trail.at(-1) ?? "", buttons };
}
