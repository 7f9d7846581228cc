import type { DescribeGameTypeResponse } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { explain } from "../errors.ts";
import { t, tc } from "../i18n/index.ts";
import { links } from "../routes.ts";
import { player } from "../session.ts";
import { IsolatedName } from "../ui/Names.tsx";
import { PAGE_SIZE, REFRESH_MILLIS, usePaging } from "./paging.tsx";
import { useRankedType } from "./rankedType.tsx";

export function Leaderboard({ types }: { types: DescribeGameTypeResponse[] }) {
  const { gameType, select } = useRankedType(types);
  return (
    <section class="card list" aria-label={t("Leaderboard")}>
      <h2>
        {t("Leaderboard")}
        {select}
      </h2>
      <Standings key={gameType} gameType={gameType} />
    </section>
  );
}

function Standings({ gameType }: { gameType: string }) {
  const { pageToken, buttons } = usePaging(`leaderboard ${gameType}`);
  const { value, error } = useLoaded(
    (signal) =>
      api.queries.getLeaderboard({ gameType, pageToken, pageSize: PAGE_SIZE }, { signal }),
    [gameType, pageToken],
    5 * REFRESH_MILLIS,
  );
  const none = t("No ranked games yet. Public games without bots count.");
  return (
    <>
      {value?.standings.map(({ rank, playerId, displayName, gamesWon, gamesFinished }) => (
        <a key={playerId} class="row" href={links.player(playerId)}>
          <span>
            <b>{rank}.</b> <IsolatedName name={displayName} />
            {playerId === player.value?.id && ` (${tc("after a name", "you")})`}
          </span>
          <span class="tag">
            {t("won {won} of {played}", { won: gamesWon, played: gamesFinished })}
          </span>
        </a>
      ))}
      {(error || value?.standings.length === 0) && (
        <p class="none">{error ? explain(error) : none}</p>
      )}
      {buttons(value?.nextPageToken)}
    </>
  );
}
