import { GameStatus, type LegalMove } from "@rapsheet/client";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api.ts";
import { attempt } from "../calls.ts";
import { t } from "../i18n/index.ts";
import { links } from "../routes.ts";
import { tableFor } from "../tables/index.ts";
import { Action } from "../ui/Action.tsx";
import { useTitle } from "../ui/browser.ts";
import { Sentence } from "../ui/Names.tsx";
import { usualBot } from "../ui/words.ts";
import { useFreshChoices } from "./choices.ts";
import { decisionOf, isOut, ownSeat } from "./history.ts";
import { useKeyboard } from "./keyboard.ts";
import type { Live } from "./live.ts";
import { Outage } from "./Notice.tsx";
import { Prompt } from "./Prompt.tsx";
import { usePicker } from "./picker.ts";
import { Tabletop } from "./Tabletop.tsx";
import { Takeback } from "./Takeback.tsx";
import { useServerClock } from "./time.ts";
import { YourSeat } from "./YourSeat.tsx";

export function LiveTable({ type, scene, check, offline, skip }: Live) {
  // While a move is on its way, the board offers no other.
  const [lockedUntil, lockUntil] = useState(0);
  useEffect(() => lockUntil(0), [type]); // the game was reloaded, and may have lost that move
  const game = scene.game.version < lockedUntil ? { ...scene.game, legalMoves: [] } : scene.game;
  async function play(move: LegalMove) {
    // In a simultaneous game the next version may be a rival's, so stay locked until our answer.
    lockUntil(game.simultaneous ? Infinity : game.version + 1);
    const made = await attempt(async () => {
      const answer = await api.move(game, move);
      if (game.simultaneous) lockUntil(answer.game?.version ?? 0);
    });
    if (!made) lockUntil(0);
  }

  useServerClock();
  const table = tableFor(game.gameType);
  const decision = decisionOf(game, scene.events);
  const picker = usePicker(table.ways, game, decision, play);
  const element = useRef<HTMLDivElement>(null);
  useFreshChoices(element, decision);
  useKeyboard(element, picker);
  useTitle(game.legalMoves.length ? `${t("Your move")} · ${type.title}` : type.title);

  const seat = ownSeat(game);
  const playing = seat && !isOut(seat) && game.status === GameStatus.RUNNING;
  const gameId = game.id;
  return (
    <div ref={element} class="table" data-version={game.version}>
      <div class="bars">
        {offline && <Outage />}
        <Prompt scene={{ ...scene, game }} {...{ table, picker, play, skip }} />
        {!game.result && <Takeback {...scene} />}
        {!game.result && <YourSeat {...scene} />}
      </div>
      <Tabletop type={type} check={check} scene={{ ...scene, game }} picker={picker}>
        {playing && (
          <details class="all-moves">
            <summary>{t("Your moves, in words")}</summary>
            {game.legalMoves.map((move, index) => (
              <button key={index} type="button" class="quiet" onClick={() => play(move)}>
                <Sentence seats={game.seats} text={move.description} />
              </button>
            ))}
            {!game.legalMoves.length && <p>{t("You have none just now.")}</p>}
          </details>
        )}
        {playing && (game.allowTakebacks || game.allowAutopilot) && (
          <p class="buttons">
            {game.allowTakebacks && (
              <Action
                quiet
                disabled={!game.canRequestTakeback}
                run={() => api.games.requestTakeback({ gameId })}
              >
                {t("Take back")}
              </Action>
            )}
            {game.allowAutopilot && (
              <Action
                quiet
                disabled={!game.canSetAutopilot || !!seat.autopilot}
                confirm={t("Let a bot play?")}
                run={() => api.games.setAutopilot({ gameId, bot: usualBot(type.bots) })}
              >
                {t("Autopilot")}
              </Action>
            )}
          </p>
        )}
        <p class="buttons">
          <a href={links.replay(gameId)}>{t("Replay")}</a>
          {playing && (
            <Action quiet confirm={t("Really resign?")} run={() => api.games.resign({ gameId })}>
              {t("Resign")}
            </Action>
          )}
        </p>
        {game.casual && <small>{t("A casual game: it does not count for the leaderboard.")}</small>}
      </Tabletop>
    </div>
  );
}
