import type { Seat } from "@rapsheet/client";

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** `MAX_ROUNDS`, `max_rounds` and `max-rounds` are all "Max rounds". */
export const inWords = (name: string) => capitalised(name.replace(/[-_]/g, " ").toLowerCase());

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count} ${count === 1 ? one : many}`;

/** People count seats from 1. Namesakes are told apart by that number. */
export function nameOf(seats: readonly Seat[], number: number): string {
  const plain = (seat: Seat) =>
    seat.bot ? `${capitalised(seat.bot)} bot` : seat.displayName || `Player ${seat.seat + 1}`;
  const seat = seats.find((each) => each.seat === number);
  if (!seat) return `Player ${number + 1}`;
  const shared = seats.some((other) => other !== seat && plain(other) === plain(seat));
  return shared ? `${plain(seat)} ${number + 1}` : plain(seat);
}

/** To the second below an hour, and roughly above. */
export function duration(seconds: number): string {
  if (seconds >= 2 * 86_400) return counted(Math.floor(seconds / 86_400), "day");
  if (seconds >= 3600) return counted(Math.floor(seconds / 3600), "hour");
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
