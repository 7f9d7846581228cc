import { useOutage } from "../connection.ts";
import { t } from "../i18n/index.ts";
import { useTicks } from "../ui/browser.ts";
import { useStore } from "../ui/store.ts";
import { duration } from "../ui/words.ts";
import { endSearch, search, whyEnded } from "./search.ts";

const STAGES = {
  seeking: t("Looking for players…"),
  seated: t("Found. Waiting for all to sit down…"),
  missed: t("Someone did not turn up. Looking again…"),
};

/** On every page: how the search for a quick match stands, or why it has ended. */
export function SearchBar() {
  const [now, why, outage] = [useStore(search), useStore(whyEnded), useOutage()];
  useTicks(!!now && !outage);
  if (!now && !why) return null;
  const ended = `${t("Your search has ended.")} ${why}`;
  return (
    <section class="searching" aria-label={t("Your search")}>
      <p>
        <b role="status">
          {!now ? ended : outage ? t("Your search waits for the connection.") : STAGES[now.stage]}
        </b>
        {now && (
          <small aria-live="off">
            {now.summary}
            {!outage && ` · ${duration(Math.floor((Date.now() - now.since) / 1000))}`}
          </small>
        )}
      </p>
      <button
        type="button"
        class="quiet"
        disabled={now?.stage === "seated"}
        onClick={() => endSearch()}
      >
        {now ? t("Cancel") : t("OK")}
      </button>
    </section>
  );
}
