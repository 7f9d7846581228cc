import { type Duration, durationMs, type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import type { Seat } from "@rapsheet/client";
import { language, t, tn } from "../i18n/index.ts";
import { Store } from "./store.ts";

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** `MAX_ROUNDS`, `max_rounds` and `max-rounds` are all "Max rounds". */
export const inWords = (name: string) => capitalised(name.replace(/[-_]/g, " ").toLowerCase());

/** A name without what the eye cannot tell apart, for comparing. */
export const visibleForm = (name: string) =>
  name
    .normalize("NFKC")
    .replace(/[\p{Default_Ignorable_Code_Point}\u2800]/gu, "")
    .replace(/\s+/g, " ")
    .trim();

/** The players on this page who have lost their names since it was loaded. */
export const nameless = new Store<ReadonlySet<string>>(new Set());

/** The one label for a player who has been erased. The server lets nobody take it as a name. */
export const deletedPlayer = t("Deleted player");

/** What to call a player. The server sends no name for one who has been erased. */
export const playerName = (displayName: string) => displayName || deletedPlayer;

export const isErased = ({ playerId, displayName, removed }: Seat) =>
  removed || (!!playerId && (!displayName || nameless.value.has(playerId)));

/** How the server's sentences name a seat. */
export const SEAT_IN_TEXT = /\b[Ss]eat (\d+)\b/g;

/** People count seats from 1. Names that look alike are told apart by that number. */
export function nameOf(seats: readonly Seat[], number: number): string {
  const seat = seats.find((each) => each.seat === number);
  if (!seat) return t("Seat {number}", { number: number + 1 });
  const name = plainName(seat);
  const alike = (other: Seat) =>
    [plainName(other), `${plainName(other)} ${other.seat + 1}`]
      .map(visibleForm)
      .includes(visibleForm(name));
  return seats.some((other) => other !== seat && alike(other)) ? `${name} ${number + 1}` : name;
}

function plainName(seat: Seat): string {
  if (isErased(seat)) return deletedPlayer;
  if (seat.bot) return seat.displayName || botName(seat.bot);
  return visibleForm(seat.displayName) ? seat.displayName : t("Player");
}

const BOT_NAMES = new Map([
  ["random", t("Random bot")],
  ["greedy", t("Greedy bot")],
  ["strong", t("Strong bot")],
]);

export const botName = (bot: string) =>
  BOT_NAMES.get(bot) ?? t("{name} bot", { name: capitalised(bot) });

/** To the second below an hour, and roughly above. */
export function duration(seconds: number): string {
  if (seconds >= 2 * 86_400) return tn("{count} day", "{count} days", Math.floor(seconds / 86_400));
  if (seconds >= 3600) return tn("{count} hour", "{count} hours", Math.floor(seconds / 3600));
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** In the largest unit that divides it. */
export function exactly(time: Duration) {
  const total = durationMs(time) / 1000;
  if (total % DAY === 0) return tn("{count} day", "{count} days", total / DAY);
  if (total % HOUR === 0) return tn("{count} hour", "{count} hours", total / HOUR);
  if (total % MINUTE === 0) return tn("{count} minute", "{count} minutes", total / MINUTE);
  return tn("{count} second", "{count} seconds", total);
}

export const dateInWords = (time: Timestamp) =>
  timestampDate(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** "a, b and c". British English has no comma before "and". */
export const listed = (items: readonly string[]) =>
  new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items);

/** "seat 0, seat 1 and seat 2", for `Sentence` to put names to. */
export const listSeats = (seats: readonly number[]) => listed(seats.map((seat) => `seat ${seat}`));

/** The bot to use where the player is not asked which. */
export const usualBot = (bots: readonly string[]) => (bots.includes("greedy") ? "greedy" : bots[0]);
