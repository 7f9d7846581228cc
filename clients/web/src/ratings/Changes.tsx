import type { Game } from "@rapsheet/client";
import { t } from "../i18n/index.ts";
import { links } from "../routes.ts";
import { Name } from "../ui/Names.tsx";
import { useRatingChanges } from "./counted.ts";
import { Gain, shown } from "./numbers.tsx";

/** What a finished game that was created as rated did to its players' ratings. */
export function Changes({ game }: { game: Game }) {
  const { answer, error } = useRatingChanges(game);
  if (!answer?.game) {
    const waiting = error ? t("The new ratings are not known yet.") : t("Working out the ratings…");
    return <div class="changes">{answer ? whyNone(game) : waiting}</div>;
  }
  return (
    <ul class="changes" aria-label={t("Rating changes")}>
      {answer.game.changes.map((change) => (
        <li key={change.seat}>
          <a href={links.player(change.after?.playerId ?? "")}>
            <Name seats={game.seats} seat={change.seat} />
          </a>{" "}
          {shown(change.before)} → {shown(change.after)} <Gain change={change} />
        </li>
      ))}
    </ul>
  );
}

function whyNone({ casual, result }: Game) {
  if (casual) return t("No rating has changed: the game became casual.");
  if (result?.reason === "voided") return t("No rating has changed: the game was voided.");
  if (result?.reason === "aborted") return t("No rating has changed: the game was aborted.");
  return t("No rating has changed: the game ended before all had moved.");
}
