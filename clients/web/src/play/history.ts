// What a game's events say about timeouts, takebacks and decisions.

import { fromBinary } from "@bufbuild/protobuf";
import * as pb from "@rapsheet/client";
import { type Event, type Game, type Seat, unpack } from "@rapsheet/client";
import { t } from "../i18n/index.ts";
import { player } from "../session.ts";

/** How many `moveTimeout`s in a row put a seat out. */
export const TIMEOUTS_TO_BE_OUT = 3;

/** Whether a seat is out for lack of time. The server records its last timeout as a resignation. */
export const isOutOnTime = (seat: Seat) =>
  seat.timedOut || (seat.resigned && seat.timeouts >= TIMEOUTS_TO_BE_OUT);

export const isOut = (seat: Seat) =>
  seat.resigned || seat.timedOut || seat.removed || seat.forfeited;

export const ownSeat = ({ seats, yourSeat }: Game) => seats.find(({ seat }) => seat === yourSeat);

export const envelopeOf = (event: Event) => fromBinary(pb.EnvelopeSchema, event.publicBytes);

/** Whether it is the game's own event, and not a table event such as a takeback request. */
export const isOfTheRules = ({ payload }: Event) => !payload?.typeUrl.includes("/rapsheet.v1.");

export const isOwnMove = (event: Event) =>
  isOfTheRules(event) && envelopeOf(event).actor === player.value?.id;

export function timedOutSeat(event: Event | undefined) {
  const payload = event?.payload;
  return (unpack(payload, pb.ClockExpiredSchema) ?? unpack(payload, pb.TurnTimedOutSchema))?.seat;
}

/** The events since the player's last move, or since anybody's for a spectator. */
export const sinceLastMove = ({ yourSeat }: Game, events: Event[]) =>
  events.slice(events.findLastIndex(yourSeat === undefined ? isOfTheRules : isOwnMove) + 1);

/** The events that still hold: all but the game's own that a takeback has undone. */
export function standingEvents(events: Event[]) {
  let standing: Event[] = [];
  for (const event of events) {
    const to = unpack(event.payload, pb.TakenBackSchema)?.toVersion;
    if (to) standing = standing.filter((each) => each.version <= to || !isOfTheRules(each));
    standing.push(event);
  }
  return standing;
}

/** An id for the player's current decision: the version at which their previous one ended. */
export function decisionOf({ yourSeat }: Game, events: Event[]) {
  if (yourSeat === undefined) return 0;
  const ends = (event: Event) =>
    isOwnMove(event) ||
    timedOutSeat(event) === yourSeat ||
    unpack(event.payload, pb.AutopilotSetSchema)?.seat === yourSeat ||
    unpack(event.payload, pb.TakenBackSchema);
  return events.findLast(ends)?.version ?? 0;
}

/** The server's sentence for an event, unless that would call a timeout a resignation. */
export function describe(event: Event, events: Event[]) {
  const seat = unpack(event.payload, pb.SeatResignedSchema)?.seat;
  const onTime = seat !== undefined && timedOutSeat(events[event.version - 2]) === seat;
  return onTime ? outOnTime(seat) : event.description;
}

export const outOnTime = (seat: number) =>
  t("Seat {seat} has run out of time three times in a row, and is out.", { seat });
