import {
  AutopilotSetSchema,
  type Event,
  type Game,
  type Result,
  type Seat,
  unpack,
} from "@rapsheet/client";
import { ChapterEnd } from "../campaign/Chapter.tsx";
import { t, tn } from "../i18n/index.ts";
import { Changes } from "../ratings/Changes.tsx";
import { links } from "../routes.ts";
import { LuckOrSkill } from "../study/analysis.tsx";
import { Sentence } from "../ui/Names.tsx";
import { botName, isErased } from "../ui/words.ts";
import { isOut, isOutOnTime, outOnTime, ownSeat, timedOutSeat } from "./history.ts";
import type { Scene } from "./pacer.ts";
import { Rematch } from "./Rematch.tsx";
import { isRollback, ROLLED_BACK } from "./Stakes.tsx";

/** The top bar of a finished game. */
export function Outcome({ game, events, result }: Scene & { result: Result }) {
  // Whoever was forfeited may be banned, and then nobody can seat them.
  const someoneIsGone = game.seats.some((seat) => isErased(seat) || seat.forfeited);
  const mayPlayAgain = game.yourSeat !== undefined && !someoneIsGone;
  const text = [
    ...game.seats.flatMap((seat) => [...whoPlayedFor(seat, events), ...whyOut(seat)]),
    ...result.absentSeats.map((seat) => t("Seat {seat} has run out of time.", { seat })),
    result.description,
    ...(result.reason === "aborted" ? [t("It counts for nothing.")] : []),
    ...(events.some(isRollback) ? [ROLLED_BACK] : []),
  ].join(" ");
  return (
    <section class="prompt result">
      <p role="status" tabindex={-1}>
        <strong>{headline(game, result)}</strong> <Sentence seats={game.seats} text={text} />
      </p>
      {game.rated && <Changes game={game} />}
      {mayPlayAgain && (game.scenario ? <ChapterEnd game={game} /> : <Rematch game={game} />)}
      <a href={links.replay(game.id)}>{t("Watch the replay")}</a>
      <a href={links.lobby}>{t("Back to the lobby")}</a>
      <LuckOrSkill game={game} />
    </section>
  );
}

function headline(game: Game, { winners, objectiveMet, reason }: Result) {
  const seat = ownSeat(game);
  if (reason === "aborted") return t("Game aborted");
  if (seat && isOutOnTime(seat)) return t("You lose on time");
  if (reason === "agreed_draw") return seat && isOut(seat) ? t("You lose") : t("A draw");
  if (!seat || !winners.length) return t("Game over");
  if (game.scenario) return objectiveMet ? t("Objective met!") : t("Objective missed");
  return winners.includes(seat.seat) ? t("You win!") : t("You lose");
}

/** The server's result only says who has won. This says why others are gone. */
function whyOut(holder: Seat) {
  const { seat } = holder;
  if (holder.timedOut) return [t("Seat {seat} has run out of time.", { seat })];
  if (isOutOnTime(holder)) return [outOnTime(seat)];
  if (holder.forfeited) return [t("An operator has forfeited seat {seat}.", { seat })];
  return holder.resigned ? [t("Seat {seat} has resigned.", { seat })] : [];
}

/** Says so if a bot or the server has made some of a player's moves, and why. */
function whoPlayedFor(holder: Seat, events: Event[]) {
  const { seat } = holder;
  const sentences = new Set<string>();
  let timeouts = events.filter((event) => timedOutSeat(event) === seat).length;
  for (const [index, { payload }] of events.entries()) {
    const set = unpack(payload, AutopilotSetSchema);
    if (set?.seat !== seat || !set.bot) continue;
    const values = { seat, bot: botName(set.bot) };
    if (timedOutSeat(events[index - 1]) === seat) {
      sentences.add(t("Seat {seat} ran out of time, and {bot} played on.", values));
      timeouts--;
    } else sentences.add(t("{bot} played for seat {seat}.", values));
  }
  if (timeouts && !isOutOnTime(holder)) {
    sentences.add(
      tn(
        "Seat {seat} ran out of time once, and the server moved for them.",
        "Seat {seat} ran out of time {count} times, and the server moved for them.",
        timeouts,
        { seat },
      ),
    );
  }
  return sentences;
}
