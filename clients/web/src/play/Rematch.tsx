import { type Game, GameStatus } from "@rapsheet/client";
import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { mayStart, useLoaded, useServerInfo } from "../calls.ts";
import { t, tn } from "../i18n/index.ts";
import { takeSeat } from "../proof/seats.ts";
import { go, links } from "../routes.ts";
import { player } from "../session.ts";
import { Action } from "../ui/Action.tsx";
import { Sentence } from "../ui/Names.tsx";
import { listSeats } from "../ui/words.ts";

/** A finished game's stream has ended, so the page has to ask whether there is a rematch. */
const REFRESH_MILLIS = 3000;

const awaitsYou = ({ status, seats }: Game) =>
  status === GameStatus.OPEN && seats.some((s) => s.reserved && s.playerId === player.value?.id);

/** Offers a rematch to a player of a finished game, and says who is waiting at it. */
export function Rematch({ game: { id: gameId, gameType, seats } }: { game: Game }) {
  const info = useServerInfo();
  const hasRivals = seats.filter(({ playerId }) => playerId).length > 1;
  const [declined, setDeclined] = useState("");
  const { value: next } = useLoaded(
    async (signal) => {
      const rematchId = (await api.games.getGame({ gameId }, { signal })).game?.rematchId;
      if (rematchId) return (await api.games.getGame({ gameId: rematchId }, { signal })).game;
      return undefined;
    },
    [gameId],
    hasRivals ? REFRESH_MILLIS : 0,
  );

  async function sitDown() {
    const { game } = await api.games.rematch({ gameId });
    if (!game) return;
    if (awaitsYou(game)) await takeSeat(game.id);
    go(links.game(game.id));
  }

  async function decline(offerId: string) {
    await api.games.declineSeat({ gameId: offerId });
    setDeclined(offerId);
  }

  if (!next || next.id === declined || (next.result && !next.view)) {
    return mayStart(info, gameType) ? <Action run={sitDown}>{t("Rematch")}</Action> : null;
  }
  if (!awaitsYou(next)) return <a href={links.game(next.id)}>{t("Go to the rematch")}</a>;
  // They are named by their seats at this table, so that they keep their colours.
  const seated = next.seats.filter((s) => s.playerId && !s.reserved).map((s) => s.playerId);
  const waiting = seats.filter((s) => seated.includes(s.playerId)).map((s) => s.seat);
  const text = waiting.length
    ? tn("{seats} wants a rematch.", "{seats} want a rematch.", waiting.length, {
        seats: listSeats(waiting),
      })
    : t("A rematch is on offer.");
  return (
    <span class="buttons offer">
      <span role="status">
        <Sentence seats={seats} text={text} />
      </span>
      <Action run={sitDown}>{t("Accept the rematch")}</Action>
      <Action quiet run={() => decline(next.id)}>
        {t("Decline")}
      </Action>
    </span>
  );
}
