import { GameStatus, type GameSummary, type Result, type Seat } from "@rapsheet/client";
import { t, tc, tn, tx } from "../i18n/index.ts";
import { player } from "../session.ts";
import { Name } from "../ui/Names.tsx";

/** A game's tag in a list: what it needs from you or, once over, how it went for that player. */
export function standing(game: GameSummary, whose = player.value?.id) {
  const id = game.result ? whose : player.value?.id;
  const seat = game.seats.find(({ playerId }) => playerId === id);
  if (game.result) return outcome(game, game.result, seat);
  return game.status === GameStatus.OPEN ? vacancy(game, seat) : turn(game, seat);
}

function vacancy({ host, seatCount, seats }: GameSummary, seat?: Seat) {
  if (seat?.reserved) return t("Take your seat");
  if (!host) return t("Seats reserved");
  return tn("{count} seat free", "{count} seats free", seatCount - seats.length);
}

function turn({ waitingFor }: GameSummary, seat?: Seat) {
  if (!seat) return t("Watch");
  if (seat.resigned || seat.timedOut || seat.forfeited) return tc("list", "You are out");
  if (seat.autopilot) return tc("list", "On autopilot");
  return waitingFor.includes(seat.seat) ? tc("list", "Your move") : t("Their move");
}

function outcome({ scenario, seats }: GameSummary, result: Result, seat?: Seat) {
  const { reason, winners, objectiveMet } = result;
  if (seats.some((each) => each.declined)) return t("Declined");
  if (reason === "cancelled") return t("Called off");
  if (reason === "voided") return t("Voided");
  if (reason === "expired") return seat?.reserved ? t("Missed") : t("Expired");
  if (scenario) return objectiveMet ? tc("list", "Objective met") : tc("list", "Objective missed");
  const [winner] = winners;
  if (winner === undefined) return t("No winner");
  if (seat) return winners.includes(seat.seat) ? t("Won") : t("Lost");
  if (winners.length > 1) return tn("{count} winner", "{count} winners", winners.length);
  return tx("{name} won", { name: <Name seats={seats} seat={winner} plain /> });
}
