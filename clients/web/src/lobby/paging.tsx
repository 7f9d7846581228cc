import { tc } from "../i18n/index.ts";
import { useKept } from "../places.ts";

export const PAGE_SIZE = 5;
export const REFRESH_MILLIS = 3000;

/** Turns the page, or is false where there is no such page. */
type Turn = false | (() => void);

export function PageButtons({ previous, next }: { previous: Turn; next: Turn }) {
  if (!previous && !next) return null;
  const button = (label: string, turn: Turn) => (
    <button type="button" class="quiet" data-harmless disabled={!turn} onClick={turn || undefined}>
      {label}
    </button>
  );
  return (
    <p class="buttons">
      {button(tc("page", "Previous"), previous)}
      {button(tc("page", "Next"), next)}
    </p>
  );
}

/** Remembers the page tokens that led here, so that there is a way back. */
export function usePaging(list: string) {
  const [trail, setTrail] = useKept<string[]>(`${list} pages`, []);
  const buttons = (next = "") => (
    <PageButtons
      previous={trail.length > 0 && (() => setTrail(trail.slice(0, -1)))}
      next={!!next && !trail.includes(next) && (() => setTrail([...trail, next]))}
    />
  );
  return { pageToken: trail.at(-1) ?? "", buttons };
}
