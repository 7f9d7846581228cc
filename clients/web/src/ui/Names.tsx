import type { Seat } from "@rapsheet/client";
import { nameOf } from "./words.ts";

/** Sets `color` to the seat's. */
export const seatClass = (seat: number) => `seat-${seat % 6}`;

/** `bdi` keeps a right-to-left name from reordering the sentence around it. */
export function Name({ seats, seat }: { seats: readonly Seat[]; seat: number }) {
  return <bdi class={`name ${seatClass(seat)}`}>{nameOf(seats, seat)}</bdi>;
}

/** One of the server's sentences, with a name for each "Seat 0". */
export function Sentence({ seats, text }: { seats: readonly Seat[]; text: string }) {
  const parts = text.split(/\b[Ss]eat (\d+)\b/);
  return (
    <>{parts.map((part, i) => (i % 2 ? <Name key={i} seats={seats} seat={+part} /> : part))}</>
  );
}
