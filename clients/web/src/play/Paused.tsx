import type { Game, Pause } from "@rapsheet/client";
import { api } from "../api.ts";
import { t, tn } from "../i18n/index.ts";
import { Action } from "../ui/Action.tsx";
import { Sentence } from "../ui/Names.tsx";
import { dateInWords, listSeats } from "../ui/words.ts";

/** The top bar of a paused game. */
export function Paused({ game, pause }: { game: Game; pause: Pause }) {
  const time = pause.endTime ? dateInWords(pause.endTime) : "";
  const text = `${t("Play goes on by itself on {time}.", { time })} ${sooner(game, pause)}`;
  return (
    <section class="prompt">
      <p role="status" tabindex={-1}>
        <strong>{t("Paused")}</strong> <Sentence seats={game.seats} text={text} />
      </p>
      {game.canResume && (
        <Action run={() => api.games.resume({ gameId: game.id })}>{t("Resume")}</Action>
      )}
    </section>
  );
}

function sooner({ yourSeat, canResume }: Game, { waitingFor }: Pause) {
  const others = waitingFor.filter((seat) => seat !== yourSeat);
  if (!others.length) return canResume ? t("It goes on at once if you resume.") : "";
  if (canResume) return t("It goes on sooner once all have resumed.");
  return tn("{seats} has yet to resume.", "{seats} have yet to resume.", others.length, {
    seats: listSeats(others),
  });
}
