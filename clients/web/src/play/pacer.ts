import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { Event, Game, Update } from "@rapsheet/client";
import { tableFor } from "../tables/index.ts";
import { wantsMotion } from "../ui/motion.ts";

/** A game as it is on the screen, which may be a little behind the server. */
export interface Scene {
  game: Game;
  events: Event[];
  /** The event that is being animated. There are no legal moves meanwhile. */
  acting?: Event;
}

const MOST_LAG_MILLIS = 25_000;
const FRAME_MILLIS = 16;

/** Bots answer at once. This shows what they did event by event, at a pace that one can follow. */
export class Pacer {
  private readonly queue: Update[] = [];
  private catchUpBy = 0;
  private newest = 0;
  private wake = () => {};

  constructor(
    private scene: Scene,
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
      await this.actOut(update.events);
      this.scene = { game: update.game, events: [...this.scene.events, ...update.events] };
      this.queue.shift();
    }
    this.show(this.scene);
  }

  private async actOut(batch: Event[]) {
    const { game, events } = this.scene;
    let { view } = game;
    for (const [index, acting] of batch.entries()) {
      if (!view || !acting.payload || !wantsMotion() || document.hidden) return;
      const sketch = tableFor(game.gameType).animate(view, acting.payload);
      view = sketch.view;
      const share = (this.catchUpBy - Date.now()) / (this.newest - acting.version + 1);
      if (share < FRAME_MILLIS) continue;
      this.show({
        game: { ...game, view, legalMoves: [], deadline: undefined },
        events: [...events, ...batch.slice(0, index + 1)],
        acting,
      });
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, Math.min(sketch.millis, share));
      });
    }
  }
}

/** Animations must not use up the time of a player who is on the clock. */
function lagAllowed({ legalMoves, deadline }: Game) {
  if (!legalMoves.length || !deadline) return MOST_LAG_MILLIS;
  return Math.min(MOST_LAG_MILLIS, (timestampMs(deadline) - Date.now()) / 5);
}
