import { durationMs } from "@bufbuild/protobuf/wkt";
import type { Event, Game, Seat, Update } from "@rapsheet/client";
import { wantsMotion } from "../ui/browser.ts";
import { serverClock } from "./time.ts";

/** A game as it is on the screen, which may be a little behind the server. */
export interface Scene {
  game: Game;
  events: Event[];
  /** The event that is being animated. There are no legal moves meanwhile. */
  acting?: Event;
}

const MOST_LAG_MILLIS = 25_000;
const MOST_LAG_FROM_BANK_MILLIS = 1000;
const FRAME_MILLIS = 16;
const NO_DECISION = { waitingFor: [], legalMoves: [], deadline: undefined };
const NO_REQUEST = { takeback: undefined, proposal: undefined, pause: undefined };

/** Bots answer at once. This shows what they did event by event, at a pace that one can follow. */
export class Pacer {
  private readonly queue: Update[] = [];
  private catchUpBy = 0;
  private newest = 0;
  private wake = () => {};

  constructor(
    private scene: Scene,
    private readonly millis: (event: Event) => number,
    private readonly show: (scene: Scene) => void,
  ) {}

  push(update: Update) {
    this.newest = update.game.version;
    this.catchUpBy = Date.now() + lagAllowed(update.game);
    if (this.queue.push(update) === 1) this.drain();
  }

  skip() {
    this.catchUpBy = 0;
    this.wake();
  }

  private async drain() {
    for (let update = this.queue[0]; update; update = this.queue[0]) {
      if (!interrupts(this.scene.game, update)) await this.actOut(update);
      this.scene = { game: update.game, events: [...this.scene.events, ...update.events] };
      this.queue.shift();
    }
    this.show(this.scene);
  }

  /** Shows each event with the view that the server sent for it. */
  private async actOut({ game: after, events: batch }: Update) {
    const { game, events } = this.scene;
    for (const [index, acting] of batch.entries()) {
      const { view, payload } = acting;
      if (!game.view || !view || !payload || !wantsMotion() || document.hidden) return;
      const share = (this.catchUpBy - Date.now()) / (this.newest - acting.version + 1);
      if (share < FRAME_MILLIS) continue;
      const newest = this.queue.at(-1)?.game ?? after;
      const seats = withClocksOf(newest, after.seats);
      const { awaySeats, canAbort, canPropose } = newest;
      this.show({
        game: {
          ...game,
          ...NO_DECISION,
          ...NO_REQUEST,
          view,
          seats,
          awaySeats,
          canAbort,
          canPropose,
        },
        events: [...events, ...batch.slice(0, index + 1)],
        acting,
      });
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, Math.min(this.millis(acting), share));
      });
    }
  }
}

/** Takes the clocks from the newest game, so that they never lag behind the animation. */
const withClocksOf = (newest: Game, seats: Seat[]) =>
  seats.map((seat, index) => {
    const { timeLeft, bank, deadline } = newest.seats[index] ?? seat;
    return { ...seat, timeLeft, bank, deadline };
  });

/** Whether the update leaves the player's decision open. Animating it would hide their moves. */
function interrupts(before: Game, { game, events }: Update) {
  if (!before.legalMoves.length || !game.legalMoves.length) return false;
  const rivalDecided = game.waitingFor.length < before.waitingFor.length;
  return rivalDecided || events.every(({ payload }) => payload?.typeUrl.includes("/rapsheet.v1."));
}

/** How far the animation may lag. It must not use up a player's time, above all their bank. */
function lagAllowed(game: Game) {
  const seat = game.seats.find(({ seat }) => seat === game.yourSeat);
  const left = seat && serverClock.value.timeLeftMs(game, seat.seat);
  if (!game.legalMoves.length || left === undefined) return MOST_LAG_MILLIS;
  const free = left - (seat?.bank ? durationMs(seat.bank) : 0);
  return Math.min(MOST_LAG_MILLIS, left / 5, Math.max(free / 5, MOST_LAG_FROM_BANK_MILLIS));
}
