// Errors in a player's words. The server's own messages are for programmers: they name fields.
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { Code, Refusal } from "@rapsheet/client";
import { t } from "./i18n/index.ts";
import { dateInWords } from "./ui/words.ts";

/** Something wrong with what the player entered. Its message is shown as it is. */
export class InputError extends Error {}

const MOVED_ON = t("The game had moved on, so nothing was played. Have another look.");
const NO_ANSWER = t("The server did not answer, so that may not have worked.");
const BUSY = t("The server is busy. Try again in a moment.");
const FULL = t("The server is full. Try again later.");
const BAD_TOKEN = t("This token is not valid, or has expired.");
const NO_REQUEST = t("That request no longer needs your answer.");
const PENDING = t("Another request is waiting for its answer.");

const BY_REASON: Record<string, string> = {
  NO_ANSWER,
  STORE_UNAVAILABLE: NO_ANSWER,
  SHUTTING_DOWN: NO_ANSWER,
  TIMED_OUT: NO_ANSWER,
  ARCHIVE_UNAVAILABLE: t(
    "This game is kept in the archive, which is out of reach. Try again later.",
  ),
  ISSUER_UNAVAILABLE: t("Your sign-in cannot be checked just now. Try again later."),
  PROJECTION_HALTED: t("The server's lists have stopped. Try again later."),
  RATE_LIMITED: t("That was too much in a short time. Wait a moment, and try again."),
  TOO_MANY_SEEKS: t("Too many are searching at once. Try again later."),
  STALE_VERSION: MOVED_ON,
  NOT_YOUR_TURN: MOVED_ON,
  HISTORY_DIVERGED: MOVED_ON,
  ILLEGAL_MOVE: t("The rules do not allow that move."),
  OUT_OF_TIME: t("Too late: the time had run out."),
  GAME_OVER: t("This game is already over."),
  GAME_NOT_FOUND: t("There is no such game, or it is private. Check the link."),
  ALREADY_STARTED: t("This game has already started."),
  NOT_STARTED: t("This game has not started."),
  TABLE_FULL: t("Every seat has been taken."),
  SEATS_RESERVED: t("The seats are reserved for other players."),
  ALREADY_SEATED: t("You already have a seat at this table."),
  NOT_SEATED: t("You have no seat at this table."),
  BANNED: t("You cannot do that while you are banned."),
  NAME_HELD: t("A moderator has set your name, so you cannot change it."),
  PLAYER_UNAVAILABLE: t("One of the players cannot play at the moment."),
  NOT_AT_TABLE: t("That player has already left."),
  KICKED: t("You were removed from this table."),
  FORFEITED: t("You are out of this game."),
  NOT_HOST: t("Only the host can do that."),
  TOO_FEW_PLAYERS: t("The game needs more players before it can start."),
  TOO_MANY_JOINS: t("Too many have come and gone at this table. Open a new one."),
  RESIGNED: t("You are out of this game."),
  ON_AUTOPILOT: t("A bot is playing for you. Take your seat back first."),
  NOTHING_TO_TAKE_BACK: t("You have no move that can be taken back."),
  ALREADY_ASKED: t("You have asked for that already."),
  TAKEBACK_PENDING: PENDING,
  PROPOSAL_PENDING: PENDING,
  NO_TAKEBACK: NO_REQUEST,
  NO_PROPOSAL: NO_REQUEST,
  NOT_ASKED: NO_REQUEST,
  PAUSED: t("The game is paused."),
  NOT_PAUSED: t("The pause is already over."),
  TOO_MUCH_TIME: t("That is more extra time than this game still allows."),
  TOO_MANY_REQUESTS: t("You have asked for that too often in this game."),
  SCENARIO_LOCKED: t("Complete the chapter before this one first."),
  PLAYER_TABLES_DISABLED: t("Players cannot open tables here. The site arranges the games."),
  PLAYER_DELETED: t("A player's account has been deleted."),
  SEEK_REPLACED: t("This search has ended, because you began another."),
  REMATCH_DECLINED: t("The rematch was declined twice. Only that player can offer another."),
  TOO_MANY_OFFERS: t("A rematch has been offered too often. Open a new table."),
  TOO_MANY_GAMES: t("You have too many unfinished games. Finish one, or call one off."),
  TOO_MANY_STREAMS: t("You have too many games open at once. Close some tabs."),
  STORE_FULL: FULL,
  STORE_NEARLY_FULL: FULL,
  NAME_RESERVED: t("That name could be taken for a bot, a seat or a deleted player."),
  GUESTS_DISABLED: t("This server takes no guests."),
  TOKEN_REQUIRED: t("Sign in first."),
  BAD_TOKEN,
  TOKEN_EXPIRED: BAD_TOKEN,
  BAD_ISSUER_TOKEN: t("The sign-in did not work. Try again, or tell the site's operator."),
  CODE_NOT_FOUND: t("That code is mistyped, used or expired. Check it, or make a new one."),
  TOO_MANY_TRIES: t("That was too many wrong codes. Try again in ten minutes."),
  NOT_A_PLAYER: t("This token is not a player's."),
  NOT_IN_LEDGER: t("The ledger does not have this game yet."),
  NO_CHECKPOINT: t("The ledger does not have this game yet."),
  LEDGER_DAMAGED: t("The server cannot read its ledger."),
  LEDGER_HALTED: t("The server has stopped signing its ledger."),
  UNREADABLE_GAME: t("The server cannot read this game."),
};

const ABOUT_NAME: Record<string, string> = {
  MISSING_FIELD: t("Enter a name with at least one visible character."),
  TOO_LONG: t("That name is too long."),
  MALFORMED: t("That name has characters that are not allowed."),
};

const BY_CODE: Partial<Record<Code, string>> = {
  [Code.Unavailable]: BUSY,
  [Code.ResourceExhausted]: BUSY,
  [Code.Unauthenticated]: BAD_TOKEN,
  [Code.InvalidArgument]: t("The server cannot use that link or entry. Check it, and try again."),
  [Code.FailedPrecondition]: t("That is not possible at the moment."),
  [Code.PermissionDenied]: t("You are not allowed to do that."),
};

const UNKNOWN = t("Something went wrong. Try again.");

/** Says what went wrong, and what to do about it. */
export function explain(error: unknown): string {
  if (error instanceof InputError) return error.message;
  if (!(error instanceof Refusal)) return UNKNOWN;
  const { reason, metadata, code, message } = error;
  if (reason === "BAD_OPTIONS") return message; // only a plug-in can say what its options must be
  if (reason === "KEPT_OUT" && metadata.until) {
    return t("You did not turn up for several quick matches. You can search again from {time}.", {
      time: dateInWords(timestampFromMs(Date.parse(metadata.until) + 59_000)), // a whole minute
    });
  }
  const aboutName = metadata.field === "display_name" ? ABOUT_NAME[reason] : undefined;
  return aboutName ?? BY_REASON[reason] ?? BY_CODE[code] ?? UNKNOWN;
}

export const hasCode = (error: unknown, ...codes: Code[]) =>
  error instanceof Refusal && codes.includes(error.code);

export const hasReason = (error: unknown, ...reasons: string[]) =>
  error instanceof Refusal && reasons.includes(error.reason);

/** Whether the same call may work a little later. */
export const isOutage = (error: unknown) =>
  hasCode(error, Code.Unavailable) || hasReason(error, "ARCHIVE_UNAVAILABLE");

/** Whether the player has to enter something else. */
export const isBadInput = (error: unknown) =>
  error instanceof InputError || hasCode(error, Code.InvalidArgument, Code.Unauthenticated);
