// Where the player was on each page of this tab's history, so that Back returns to the same spot.
import { useState } from "preact/hooks";

interface Place {
  scroll: number;
  kept: Map<string, unknown>;
}

/** A page fills as its calls are answered. The scroll is restored for this long, as it grows. */
const FILLING_MILLIS = 5000;

const places = new Map<number, Place>();
let place = currentPlace();
let restoring = new AbortController();

history.scrollRestoration = "manual";
for (const input of ["wheel", "pointerdown", "keydown"]) {
  addEventListener(input, () => restoring.abort(), { passive: true });
}

/** Call it when the address has changed, before the new page is rendered. */
export function changePlace() {
  place.scroll = scrollY;
  place = currentPlace();
  const { scroll } = place;
  restoring.abort();
  restoring = new AbortController();
  scrollTo(0, scroll);
  if (!scroll) return;
  const observer = new ResizeObserver(() => scrollTo(0, scroll));
  observer.observe(document.body);
  restoring.signal.onabort = () => observer.disconnect();
  setTimeout(restoring.signal.onabort, FILLING_MILLIS);
}

/** Like `useState`, but Back and Forward bring the value back. `key` is unique on its page. */
export function useKept<T>(key: string, initial: T): [T, (value: T) => void] {
  const [{ kept }] = useState(place);
  const [value, setValue] = useState(kept.has(key) ? (kept.get(key) as T) : initial);
  function keep(next: T) {
    kept.set(key, next);
    setValue(next);
  }
  return [value, keep];
}

function currentPlace(): Place {
  if (history.state === null) history.replaceState(Math.random(), "");
  const found = places.get(history.state) ?? { scroll: 0, kept: new Map() };
  places.set(history.state, found);
  return found;
}
