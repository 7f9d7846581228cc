// The version that a replay shows, which its address names as `at=VERSION`.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Recording } from "./recording.ts";

/** The address changes once the slider has rested this long. Browsers limit how often it may. */
const REST_MILLIS = 300;

function versionIn(hash: string) {
  const [, digits] = /[#?&]at=(\d+)/.exec(hash) ?? [];
  return digits ? Number(digits) : undefined;
}

/** The route, such as `#/games/ID/replay`. A saved page has none. */
const routeIn = (hash: string) => /^#\/[^?]*/.exec(hash)?.[0];

/**
 * A version from `first` to the game's last. It replaces the address, so Back leaves the replay
 * in one step. While the replay is `playing`, the address waits, as browsers list each one visited.
 */
export function useMoment(recording: Recording, first: number, playing: boolean) {
  const within = (version: number) => Math.max(first, Math.min(recording.game.version, version));
  const addressed = () => within(versionIn(location.hash) ?? recording.opensAt ?? first);
  const [version, setVersion] = useState(addressed);
  const [page] = useState(() => routeIn(location.hash));
  const isOnPage = () => routeIn(location.hash) === page;

  useLayoutEffect(() => {
    const follow = () => isOnPage() && setVersion(addressed());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [recording]);

  useLayoutEffect(() => {
    if (playing || version === addressed()) return;
    const timer = setTimeout(() => {
      if (isOnPage()) history.replaceState(history.state, "", recording.addressOf(version));
    }, REST_MILLIS);
    return () => clearTimeout(timer);
  }, [version, playing]);

  return [version, (to: number) => setVersion(within(to))] as const;
}
