import type { DescribeGameTypeResponse } from "@rapsheet/client";
import { useCallback, useState } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { player } from "../session.ts";
import { IsolatedName } from "../ui/Names.tsx";
import { PAGE_SIZE, REFRESH_MILLIS, usePaging } from "./paging.tsx";

export function Leaderboard({ types }: { types: DescribeGameTypeResponse[] }) {
  const [shown, setShown] = useState(types[0]?.gameType ?? "");
  return (
    <section class="card list" aria-label="Leaderboard">
      <h2>
        Leaderboard
        <select aria-label="Game" onChange={(event) => setShown(event.currentTarget.value)}>
          {types.map(({ gameType, title }) => (
            <option key={gameType} value={gameType}>
              {title}
            </option>
          ))}
        </select>
      </h2>
      <Standings key={shown} gameType={shown} />
    </section>
  );
}

function Standings({ gameType }: { gameType: string }) {
  const { pageToken, buttons } = usePaging();
  const { value, error } = useLoaded(
    useCallback(
      (signal) =>
        api.queries.getLeaderboard({ gameType, pageToken, pageSize: PAGE_SIZE }, { signal }),
      [gameType, pageToken],
    ),
    5 * REFRESH_MILLIS,
  );
  const none = "No ranked games yet. Public games without bots count.";
  return (
    <>
      {value?.standings.map(({ rank, playerId, displayName, gamesWon, gamesFinished }) => (
        <p key={playerId} class="row">
          <span>
            <b>{rank}.</b> <IsolatedName name={displayName || "A former player"} />
            {playerId === player.value?.id && " (you)"}
          </span>
          <span class="tag">
            won {gamesWon} of {gamesFinished}
          </span>
        </p>
      ))}
      {(error || value?.standings.length === 0) && <p class="none">{error?.message ?? none}</p>}
      {buttons(value?.nextPageToken)}
    </>
  );
}
