import type { Game, Result } from "@rapsheet/client";
import { ChapterEnd } from "../campaign/Chapter.tsx";
import { t } from "../i18n/index.ts";
import { Changes } from "../ratings/Changes.tsx";
import { links } from "../routes.ts";
import { Sentence } from "../ui/Names.tsx";
import { isOutOnTime, outOnTime, ownSeat } from "./history.ts";
import { Rematch } from "./Rematch.tsx";

/** The top bar of a finished game. */
export function Outcome({ game, result }: { game: Game; result: Result }) {
  const mayPlayAgain = game.yourSeat !== undefined && !game.seats.some(({ removed }) => removed);
  const text = [...whoWentOut(game, result), result.description].join(" ");
  return (
    <section class="prompt result">
      <p role="status" tabindex={-1}>
        <strong>{headline(game, result)}</strong> <Sentence seats={game.seats} text={text} />
      </p>
      {game.rated && <Changes game={game} />}
      {mayPlayAgain && (game.scenario ? <ChapterEnd game={game} /> : <Rematch game={game} />)}
      <a href={links.replay(game.id)}>{t("Watch the replay")}</a>
      <a href={links.lobby}>{t("Back to the lobby")}</a>
    </section>
  );
}

function headline(game: Game, { winners, objectiveMet }: Result) {
  const seat = ownSeat(game);
  if (seat && isOutOnTime(seat)) return t("You lose on time");
  if (!seat || !winners.length) return t("Game over");
  if (game.scenario) return objectiveMet ? t("Objective met!") : t("Objective missed");
  return winners.includes(seat.seat) ? t("You win!") : t("You lose");
}

/** The server's result only says who is the last one left. This says why the others are gone. */
function whoWentOut({ seats }: Game, { reason }: Result) {
  if (reason !== "resigned" && reason !== "timed_out") return [];
  return seats.flatMap((each) => {
    const { seat } = each;
    if (each.timedOut) return t("Seat {seat} has run out of time.", { seat });
    if (isOutOnTime(each)) return outOnTime(seat);
    return each.resigned ? t("Seat {seat} has resigned.", { seat }) : [];
  });
}
