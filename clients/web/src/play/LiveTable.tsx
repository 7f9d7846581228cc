import { GameStatus, type LegalMove } from "@rapsheet/client";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api.ts";
import { attempt } from "../calls.ts";
import { links } from "../routes.ts";
import { tableFor } from "../tables/index.ts";
import { Action } from "../ui/Action.tsx";
import { Sentence } from "../ui/Names.tsx";
import { useTitle } from "../ui/title.ts";
import { useKeyboard } from "./keyboard.ts";
import type { Live } from "./live.ts";
import { Prompt } from "./Prompt.tsx";
import { usePicker } from "./picker.ts";
import { Tabletop } from "./Tabletop.tsx";

export function LiveTable({ type, scene, skip }: Live) {
  // While a move is on its way, the board offers no other.
  const [answered, setAnswered] = useState(0);
  useEffect(() => setAnswered(0), [type]); // the game was loaded anew, and may have lost that move
  const game = answered === scene.game.version ? { ...scene.game, legalMoves: [] } : scene.game;
  async function play(move: LegalMove) {
    setAnswered(game.version);
    if (!(await attempt(() => api.move(game, move)))) setAnswered(0);
  }

  const table = tableFor(game.gameType);
  const picker = usePicker(table, game, play);
  const element = useRef<HTMLDivElement>(null);
  useKeyboard(element, picker);
  useTitle(game.legalMoves.length ? `Your move · ${type.title}` : type.title);

  const seat = game.seats.find(({ seat }) => seat === game.yourSeat);
  return (
    <div ref={element} class="table" data-version={game.version}>
      <Prompt scene={{ ...scene, game }} {...{ table, picker, play, skip }} />
      <Tabletop type={type} scene={{ ...scene, game }} picker={picker}>
        {game.legalMoves.length > 0 && (
          <details class="all-moves">
            <summary>Your moves, in words</summary>
            {game.legalMoves.map((move, index) => (
              <button key={index} type="button" class="quiet" onClick={() => play(move)}>
                <Sentence seats={game.seats} text={move.description} />
              </button>
            ))}
          </details>
        )}
        <p class="buttons">
          <a href={links.replay(game.id)}>Replay</a>
          {seat && !seat.resigned && game.status === GameStatus.RUNNING && (
            <Action
              quiet
              confirm="Really resign?"
              run={() => api.games.resign({ gameId: game.id })}
            >
              Resign
            </Action>
          )}
        </p>
      </Tabletop>
    </div>
  );
}
