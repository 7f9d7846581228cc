import * as pb from "@rapsheet/client";
import { type Event, type Game, type Seat, unpack } from "@rapsheet/client";
import { api } from "../api.ts";
import { t } from "../i18n/index.ts";
import { player } from "../session.ts";
import { Action } from "../ui/Action.tsx";
import { botName } from "../ui/words.ts";
import {
  decisionOf,
  envelopeOf,
  isOut,
  ownSeat,
  TIMEOUTS_TO_BE_OUT,
  timedOutSeat,
} from "./history.ts";
import { Notice } from "./Notice.tsx";
import type { Scene } from "./pacer.ts";

const MOVES_TO_LIST = 4;

/** Tells the player what a timeout or an admin did with their seat, until they next act. */
export function YourSeat({ game, events }: Scene) {
  const seat = ownSeat(game);
  if (!seat) {
    const text = t("An operator gave your seat away. You are watching now.");
    return hasBeenSeated(events) ? <Notice game={game} text={text} /> : null;
  }
  if (isOut(seat)) return null;
  if (seat.autopilot) {
    const set = events.findLastIndex(
      ({ payload }) => unpack(payload, pb.AutopilotSetSchema)?.seat === seat.seat,
    );
    const why = timedOutSeat(events[set - 1]) === seat.seat ? `${t("Your time ran out.")} ` : "";
    const text = t("{bot} is playing for you.", { bot: botName(seat.autopilot) });
    return (
      <Notice game={game} text={why + text}>
        <Action run={() => api.games.setAutopilot({ gameId: game.id })}>
          {t("Take my seat back")}
        </Action>
      </Notice>
    );
  }
  // The timeout is news only while it is the last thing that has happened to the seat.
  const latest = events[decisionOf(game, events) - 1];
  if (timedOutSeat(latest) !== seat.seat) return null;
  const sentences = [
    t("Your time ran out, so the server moved for you."),
    ...madeAtTimeout(events, seat.seat).slice(0, MOVES_TO_LIST),
    whatComesNext(game, seat),
  ];
  return <Notice key={latest?.version} game={game} text={sentences.join(" ")} />;
}

function whatComesNext({ clock }: Game, { timeouts }: Seat) {
  if (clock) return t("Whenever your time is up, it chooses your moves for the rest of that turn.");
  return timeouts === TIMEOUTS_TO_BE_OUT - 1
    ? t("Once more in a row, and you are out.")
    : t("Twice more in a row, and you are out.");
}

/** The descriptions of the moves that were made for a seat at its latest timeout. */
function madeAtTimeout(events: Event[], seat: number) {
  const after = events.slice(events.findLastIndex((event) => timedOutSeat(event) === seat) + 1);
  const end = after.findIndex((event) => envelopeOf(event).endsCommand);
  const named = new RegExp(`\\bseat ${seat}\\b`, "i");
  return after
    .slice(0, end + 1)
    .map(({ description }) => description)
    .filter((sentence) => named.test(sentence));
}

/** Whether the player had a seat at the start, or was given one since. */
function hasBeenSeated(events: Event[]) {
  let held: number | undefined;
  for (const { payload } of events) {
    const taken = unpack(payload, pb.PlayerJoinedSchema) ?? unpack(payload, pb.SeatReplacedSchema);
    if (taken && taken.playerId === player.value?.id) held = taken.seat;
    const left = unpack(payload, pb.PlayerLeftSchema);
    if (left && left.seat === held) held = undefined;
  }
  return held !== undefined;
}
