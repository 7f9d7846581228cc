import type { Seat } from "@rapsheet/client";
import { nameOf, playerName, SEAT_IN_TEXT, visibleForm } from "./words.ts";

/** Sets `color` to the seat's. */
export const seatClass = (seat: number) => `seat-${seat % 6}`;

/** Overrides and isolates, with which a name could break out of its `bdi`. */
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069\u2029]/g;
/** What could be read as the page's own text: "Red (you), Blue", or a bot's name. */
const CONFUSING = /[,;()"“”„]|[.!?] |[ -]bot( \d+)?$|^fre[ei]$/i;

interface Props {
  name: string;
  class?: string;
  bot?: boolean;
}

/**
 * A player's name as typed, or the label for an erased one if it is empty. `bdi` keeps it from
 * reordering the text around it, and a confusing one is quoted.
 */
export function IsolatedName({ name, class: classes = "", bot }: Props) {
  const quoted = !bot && CONFUSING.test(visibleForm(name));
  return (
    <bdi class={quoted ? `${classes} quoted` : classes}>
      {playerName(name).replace(DIRECTION_CONTROLS, "\ufffd")}
    </bdi>
  );
}

/** A seat's name: in the seat's colour, unless it is `plain`. */
export function Name({
  seats,
  seat,
  plain,
}: {
  seats: readonly Seat[];
  seat: number;
  plain?: boolean;
}) {
  const bot = seats.some((each) => each.seat === seat && each.bot);
  return (
    <IsolatedName
      name={nameOf(seats, seat)}
      class={plain ? "" : `name ${seatClass(seat)}`}
      bot={bot}
    />
  );
}

/** One of the server's sentences, with a name for each "Seat 0". */
export function Sentence({ seats, text }: { seats: readonly Seat[]; text: string }) {
  const parts = text.split(SEAT_IN_TEXT);
  return (
    <>{parts.map((part, i) => (i % 2 ? <Name key={i} seats={seats} seat={+part} /> : part))}</>
  );
}
