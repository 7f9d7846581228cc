// What a player must know besides the position: takebacks, timeouts and stand-ins.
import { fromBinary } from "@bufbuild/protobuf";
import * as pb from "@rapsheet/client";
import { type Event, type Game, unpack } from "@rapsheet/client";
import type { ComponentChildren } from "preact";
import { api } from "../api.ts";
import { player } from "../session.ts";
import { Action } from "../ui/Action.tsx";
import { Sentence } from "../ui/Names.tsx";
import { listSeats } from "../ui/words.ts";
import type { Scene } from "./pacer.ts";

const MOVES_TO_LIST = 4;
const TIMEOUTS_TO_RESIGN = 3;

export function Notices(scene: Scene) {
  if (scene.game.result) return null;
  return (
    <>
      <Takeback {...scene} />
      <YourSeat {...scene} />
    </>
  );
}

function Notice(props: { game: Game; text: string; children?: ComponentChildren }) {
  return (
    <section class="aside">
      <p role="status">
        <Sentence seats={props.game.seats} text={props.text} />
      </p>
      {props.children}
    </section>
  );
}

function Takeback({ game, events }: Scene) {
  const { takeback } = game;
  if (!takeback) {
    const text = takebackOutcome(game, events.at(-1));
    return text ? <Notice game={game} text={text} /> : null;
  }
  const yours = takeback.seat === game.yourSeat;
  const asks = yours
    ? "You asked to take back your last move."
    : `Seat ${takeback.seat} asks to take back their last move.`;
  if (!game.canAnswerTakeback) {
    return <Notice game={game} text={`${asks} Waiting for ${listSeats(takeback.waitingFor)}…`} />;
  }
  return (
    <Notice game={game} text={`${asks} All that followed it is undone too.`}>
      <Action run={() => api.answerTakeback(game, true)}>Allow</Action>
      <Action quiet run={() => api.answerTakeback(game, false)}>
        Decline
      </Action>
    </Notice>
  );
}

function takebackOutcome({ yourSeat }: Game, last: Event | undefined) {
  const answer = unpack(last?.payload, pb.TakebackAnsweredSchema);
  if (answer && answer.seat !== yourSeat) return `Seat ${answer.seat} declined the takeback.`;
  const taken = unpack(last?.payload, pb.TakenBackSchema);
  if (!taken) return "";
  return taken.seat === yourSeat
    ? "Your move is taken back."
    : `Seat ${taken.seat} took a move back.`;
}

function YourSeat({ game, events }: Scene) {
  const seat = game.seats.find(({ seat }) => seat === game.yourSeat);
  if (!seat) {
    const text = "An operator gave your seat away. You are watching now.";
    return hasBeenSeated(events) ? <Notice game={game} text={text} /> : null;
  }
  if (seat.timedOut) return <Notice game={game} text="Your time ran out, so you are out." />;
  if (seat.resigned) {
    const text = `You ran out of time ${TIMEOUTS_TO_RESIGN} times in a row, so you are out.`;
    return seat.timeouts >= TIMEOUTS_TO_RESIGN ? <Notice game={game} text={text} /> : null;
  }
  if (seat.autopilot) {
    const set = events.findLastIndex(
      ({ payload }) => unpack(payload, pb.AutopilotSetSchema)?.seat === seat.seat,
    );
    const why = timedOutSeat(events[set - 1]) === seat.seat ? "Your time ran out. " : "";
    return (
      <Notice game={game} text={`${why}The ${seat.autopilot} bot is playing for you.`}>
        <Action run={() => api.games.setAutopilot({ gameId: game.id })}>Take my seat back</Action>
      </Notice>
    );
  }
  if (!seat.timeouts || game.clock?.onExpiry === pb.OnExpiry.BOT) return null;
  const moves = madeAtTimeout(events, seat.seat).slice(0, MOVES_TO_LIST).join(" ");
  const last = game.moveTimeout && seat.timeouts === TIMEOUTS_TO_RESIGN - 1;
  const warning = last ? " Once more in a row, and you are out." : "";
  const text = `Your time ran out, so the server moved for you. ${moves}${warning}`;
  return <Notice game={game} text={text} />;
}

function timedOutSeat(event: Event | undefined) {
  const payload = event?.payload;
  return (unpack(payload, pb.ClockExpiredSchema) ?? unpack(payload, pb.TurnTimedOutSchema))?.seat;
}

/** The sentences about a seat in the command of its latest timeout. */
function madeAtTimeout(events: Event[], seat: number) {
  const after = events.slice(events.findLastIndex((event) => timedOutSeat(event) === seat) + 1);
  const end = after.findIndex(
    (each) => fromBinary(pb.EnvelopeSchema, each.publicBytes).endsCommand,
  );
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
