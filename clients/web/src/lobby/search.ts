// The quick match that this tab is seeking. It goes on whichever page the player looks at.
import { api } from "../api.ts";
import { explain, hasReason } from "../errors.ts";
import { t } from "../i18n/index.ts";
import { keepSeat, newestSeat } from "../proof/seats.ts";
import { go, links } from "../routes.ts";
import { dropIfLapsed, player } from "../session.ts";
import { readStored, writeStored } from "../ui/browser.ts";
import { Store } from "../ui/store.ts";

export type Terms = Parameters<typeof api.findGame>[0];

export interface Search {
  terms: Terms;
  /** The terms in words. */
  summary: string;
  stage: "seeking" | "seated" | "missed";
  since: number;
}

const KEY = "rapsheet.searching";

export const search = new Store<Search | undefined>(undefined);
/** Why the last search has ended, unless the player cancelled it or it found a game. */
export const whyEnded = new Store(
  readStored(KEY, "sessionStorage") ? t("The page was loaded again.") : "",
);
const noteForReload = (now?: Search) => writeStored(KEY, now && "true", "sessionStorage");
noteForReload();
search.listeners.add(noteForReload);

let current = new AbortController();

export function endSearch(why = "") {
  current.abort();
  search.set(undefined);
  whyEnded.set(why);
}

/** Replaces any earlier search, and goes to the game once that has started. */
export async function startSearch(terms: Terms, summary: string) {
  endSearch();
  current = new AbortController();
  const [{ signal }, since, seeker] = [current, Date.now(), player.value?.id];
  const reach = (stage: Search["stage"]) => search.set({ terms, summary, stage, since });
  reach("seeking");
  player.listen((now) => now?.id === seeker || endSearch(), signal);
  // A match would call the player away from a game that they have begun meanwhile.
  newestSeat.listen(() => {
    if (search.value?.stage !== "seated") endSearch(t("You sat down at another table."));
  }, signal);
  try {
    const game = await api.findGame(terms, {
      signal,
      onSeated(seat) {
        reach("seated");
        keepSeat(seat);
      },
      onMissed: () => reach("missed"),
    });
    endSearch();
    go(links.game(game.id));
  } catch (error) {
    if (signal.aborted || dropIfLapsed(error)) return;
    endSearch(hasReason(error, "NO_ANSWER") ? t("The connection was lost.") : explain(error));
  }
}
