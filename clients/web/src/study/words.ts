// An analysis in words.
import type { Analysis, SeatAnalysis } from "@rapsheet/client";
import { language, t } from "../i18n/index.ts";

/** Less than this, luck or skill has made no difference to speak of. */
const TELLING = 0.05;

export const percent = (chance: number) => chance.toLocaleString(language, { style: "percent" });

/** A change to a chance, in percentage points and with its sign. */
export const points = (change: number) =>
  Math.round(100 * change)
    .toLocaleString(language, { signDisplay: "exceptZero" })
    .replace("-", "−");

/** One sentence on what luck and skill each did. It names seats as the server's sentences do. */
export function luckOrSkill({ seats, result }: Analysis): string {
  if (!seats.some(({ luck, decisions }) => luck || decisions)) {
    return t("The game ended before luck or skill had a say.");
  }
  const winners = seats.filter(({ seat }) => result?.winners.includes(seat));
  const [winner] = winners;
  return winner && winners.length === 1 && seats.length > 1
    ? ofWinner(winner, seats)
    : ofAll(seats);
}

/** Skill is how much less the winner lost by its moves than its rivals did on average. */
function ofWinner(winner: SeatAnalysis, seats: SeatAnalysis[]) {
  const rivals = seats.filter((each) => each !== winner);
  const edge = (cost: "loss" | "forfeited") =>
    rivals.reduce((sum, each) => sum + each[cost], 0) / rivals.length - winner[cost];
  const [luck, skill, gift] = [winner.luck, edge("loss"), edge("forfeited")];
  return t("{how}: luck was worth {luck} points of winning chance, and skill {skill}.", {
    how: howWon(winner.seat, luck, skill, gift),
    luck: points(luck),
    skill: points(skill),
  });
}

function howWon(seat: number, luck: number, skill: number, gift: number) {
  if (gift >= Math.max(TELLING, luck, skill)) {
    return t("Seat {seat} won mostly because a rival left or ran out of time", { seat });
  }
  if (Math.max(luck, skill) < TELLING) {
    return t("Seat {seat} won with little help from luck or skill", { seat });
  }
  if (skill <= -TELLING) return t("Seat {seat} won by luck, despite weaker play", { seat });
  if (luck <= -TELLING) return t("Seat {seat} won by skill, despite bad luck", { seat });
  if (luck > 2 * skill) return t("Seat {seat} won mostly by luck", { seat });
  if (skill > 2 * luck) return t("Seat {seat} won mostly by skill", { seat });
  return t("Seat {seat} won by both luck and skill", { seat });
}

function ofAll(seats: SeatAnalysis[]) {
  const luckiest = seats.reduce((a, b) => (b.luck > a.luck ? b : a));
  const soundest = seats.reduce((a, b) => (b.loss < a.loss ? b : a));
  return t(
    "Seat {lucky} had the most luck, {luck} points of winning chance, and seat {sound} lost least by mistakes, {loss}.",
    {
      lucky: luckiest.seat,
      luck: points(luckiest.luck),
      sound: soundest.seat,
      loss: points(-soundest.loss),
    },
  );
}
