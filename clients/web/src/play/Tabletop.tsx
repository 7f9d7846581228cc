import { type DescribeGameTypeResponse, GameStartedSchema, unpack } from "@rapsheet/client";
import type { ComponentChildren } from "preact";
import { tableFor } from "../tables/index.ts";
import { Sentence } from "../ui/Names.tsx";
import type { Scene } from "./pacer.ts";
import type { Picker } from "./picker.ts";

const LOG_LINES = 200;

interface Props {
  type: DescribeGameTypeResponse;
  scene: Scene;
  picker: Picker;
  children: ComponentChildren;
}

/** The board, its tray and the log: what a live game and a replay share. */
export function Tabletop({ type: { title, content }, scene, picker, children }: Props) {
  const { game, acting } = scene;
  const { Board, box } = tableFor(game.gameType);
  return (
    <>
      <h1 class="unseen">{title}</h1>
      {game.view && content && <Board {...{ game, content, acting, picker }} view={game.view} />}
      <aside class="margin">
        <Log {...scene} />
        <footer>
          {box.rules.length > 0 && (
            <details>
              <summary>How to play</summary>
              {box.rules.map((rule) => (
                <p key={rule}>{rule}</p>
              ))}
            </details>
          )}
          {children}
        </footer>
      </aside>
    </>
  );
}

/** The event log, newest first. It omits events before the start, when seats can change hands. */
function Log({ game, events }: Scene) {
  const start = events.findIndex(({ payload }) => unpack(payload, GameStartedSchema));
  const lines = events.slice(Math.max(start, events.length - LOG_LINES, 0)).reverse();
  return (
    <section class="card log" role="log" aria-label="What happened" tabindex={0}>
      {lines.map(({ version, description }) => (
        <p key={version}>
          <Sentence seats={game.seats} text={description} />
        </p>
      ))}
    </section>
  );
}
