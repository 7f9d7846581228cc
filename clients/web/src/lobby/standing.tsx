import {
  GameStatus,
  type GameSummary,
  ProposalKind,
  type Result,
  type Seat,
} from "@rapsheet/client";
import { t, tc, tn, tx } from "../i18n/index.ts";
import { isOut } from "../play/history.ts";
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

function turn({ waitingFor, proposal, pause }: GameSummary, seat?: Seat) {
  if (!seat) return pause ? t("Paused") : t("Watch");
  if (isOut(seat)) return tc("list", "You are out");
  if (proposal?.waitingFor.includes(seat.seat)) return asked(proposal.kind);
  if (pause) return t("Paused");
  if (seat.autopilot) return tc("list", "On autopilot");
  return waitingFor.includes(seat.seat) ? tc("list", "Your move") : t("Their move");
}

function asked(kind: ProposalKind) {
  if (kind === ProposalKind.DRAW) return t("A draw?");
  return kind === ProposalKind.ABORT ? t("Abort?") : t("A pause?");
}

function outcome({ scenario, seats }: GameSummary, result: Result, seat?: Seat) {
  const { reason, winners, objectiveMet } = result;
  if (seats.some((each) => each.declined)) return t("Declined");
  if (reason === "cancelled") return t("Called off");
  if (reason === "voided") return t("Voided");
  if (reason === "aborted") return t("Aborted");
  if (reason === "agreed_draw") return seat && isOut(seat) ? t("Lost") : t("A draw");
  if (reason === "expired") return seat?.reserved ? t("Missed") : t("Expired");
  if (scenario) return objectiveMet ? tc("list", "Objective met") : tc("list", "Objective missed");
  const [winner] = winners;
  if (winner === undefined) return t("No winner");
  if (seat) return winners.includes(seat.seat) ? t("Won") : t("Lost");
  if (winners.length > 1) return tn("{count} winner", "{count} winners", winners.length);
  return tx("{name} won", { name: <Name seats={seats} seat={winner} plain /> });
}
