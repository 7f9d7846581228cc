import { GameStatus, type LegalMove } from "@rapsheet/client";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "../api.ts";
import { attempt } from "../calls.ts";
import { t } from "../i18n/index.ts";
import { showRatingsOf } from "../lobby/rankedType.tsx";
import { links } from "../routes.ts";
import { useFrame } from "../tables/frame.ts";
import { ActionBar } from "../ui/ActionBar.tsx";
import { Band } from "../ui/Band.tsx";
import { useTitle } from "../ui/browser.ts";
import { useClockNotice } from "../ui/Connection.tsx";
import { Sentence } from "../ui/Names.tsx";
import { useFreshChoices } from "./choices.ts";
import { decisionOf, isOut, ownSeat } from "./history.ts";
import { useKeyboard } from "./keyboard.ts";
import type { Live } from "./live.ts";
import { Prompt } from "./Prompt.tsx";
import { Proposal } from "./Proposal.tsx";
import { usePicker } from "./picker.ts";
import { SeatActions } from "./SeatActions.tsx";
import { RollbackNotice, Stakes, StakesTag } from "./Stakes.tsx";
import { Tabletop } from "./Tabletop.tsx";
import { Takeback } from "./Takeback.tsx";
import { useServerClock } from "./time.ts";
import { YourSeat } from "./YourSeat.tsx";

export function LiveTable({ type, table, scene, check, skip }: Live) {
  // While a move is on its way, the board offers no other.
  const [lockedUntil, lockUntil] = useState(0);
  useEffect(() => lockUntil(0), [type]); // the game was reloaded, and may have lost that move
  const sending = scene.game.version < lockedUntil;
  const game = useMemo(
    () => (sending ? { ...scene.game, legalMoves: [] } : scene.game),
    [sending, scene.game],
  );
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
  useClockNotice(game.status === GameStatus.RUNNING && !!(game.clock ?? game.moveTimeout));
  const decision = decisionOf(game, scene.events);
  const picker = usePicker(table, game, decision, play);
  const frame = useFrame(type, { ...scene, game }, picker);
  const element = useRef<HTMLDivElement>(null);
  const asked = game.legalMoves.length ? decision : undefined;
  useFreshChoices(element, asked);
  useKeyboard(element, picker, asked);
  useTitle(game.legalMoves.length ? `${t("Your move")} · ${type.title}` : type.title);

  const seat = ownSeat(game);
  const playing = seat && !isOut(seat) && game.status === GameStatus.RUNNING;
  useEffect(() => {
    if (seat && game.rated) showRatingsOf(game.gameType);
  }, []);
  return (
    <div ref={element} class="table" data-version={game.version}>
      <ActionBar>
        <StakesTag game={game} />
        {playing && <SeatActions game={game} type={type} />}
      </ActionBar>
      <Band name="bars">
        <Prompt scene={{ ...scene, game }} {...{ table, frame, picker, sending, play, skip }} />
        {!game.result && <Takeback {...scene} />}
        {!game.result && <Proposal {...scene} />}
        {!game.result && <YourSeat {...scene} />}
        {!game.result && <RollbackNotice {...scene} />}
      </Band>
      <Tabletop scene={{ ...scene, game }} {...{ table, frame, picker, play, check }}>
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
        <p class="buttons">
          <a href={links.replay(game.id)}>{t("Replay")}</a>
          <Stakes {...scene} />
        </p>
      </Tabletop>
    </div>
  );
}
