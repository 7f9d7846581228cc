import type { Game } from "@rapsheet/client";
import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { t } from "../i18n/index.ts";
import { links } from "../routes.ts";
import { Name } from "../ui/Names.tsx";
import { Gain, shown } from "./numbers.tsx";

/** What a finished game that was created as rated did to its players' ratings. */
export function Changes({ game: { id: gameId, seats } }: { game: Game }) {
  const [tries, setTries] = useState(0);
  const { value, error } = useLoaded(
    (signal) => api.queries.getRatingChanges({ gameId }, { signal }),
    [gameId, tries],
  );
  if (!value) {
    return (
      <div class="changes">
        {error ? t("The new ratings are not known yet.") : t("Working out the ratings…")}
        {error && (
          <button type="button" class="quiet" onClick={() => setTries(tries + 1)}>
            {t("Ask again")}
          </button>
        )}
      </div>
    );
  }
  if (!value.game) {
    return (
      <div class="changes">
        {t(
          "No rating has changed: the game was called off, became casual, or ended before all had moved.",
        )}
      </div>
    );
  }
  return (
    <ul class="changes" aria-label={t("Rating changes")}>
      {value.game.changes.map((change) => (
        <li key={change.seat}>
          <a href={links.player(change.after?.playerId ?? "")}>
            <Name seats={seats} seat={change.seat} />
          </a>{" "}
          {shown(change.before)} → {shown(change.after)} <Gain change={change} />
        </li>
      ))}
    </ul>
  );
}
