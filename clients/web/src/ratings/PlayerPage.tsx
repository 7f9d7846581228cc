import { Code } from "@rapsheet/client";
import { useMemo } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { hasCode } from "../errors.ts";
import { t, tn } from "../i18n/index.ts";
import { GameList } from "../lobby/GameList.tsx";
import { loadOffer } from "../lobby/Lobby.tsx";
import { listing } from "../lobby/listing.ts";
import { REFRESH_MILLIS } from "../lobby/paging.tsx";
import { useTitle } from "../ui/browser.ts";
import { DeadEnd } from "../ui/DeadEnd.tsx";
import { IsolatedName } from "../ui/Names.tsx";
import { Pending } from "../ui/Pending.tsx";
import { History } from "./History.tsx";

export function PlayerPage({ playerId }: { playerId: string }) {
  const { value: stats, error } = useLoaded(
    (signal) => api.queries.getPlayerStats({ playerId }, { signal }),
    [playerId],
    REFRESH_MILLIS,
  );
  const offer = useLoaded(loadOffer);
  const games = useMemo(() => listing({ playerId }), [playerId]);
  useTitle(t("Player"));
  // The server answers for any id. With no name and no record, there is nobody to show.
  const blank = stats && !(stats.displayName || stats.gamesFinished || stats.ratings.length);
  if (blank || hasCode(error, Code.InvalidArgument)) {
    return (
      <DeadEnd title={t("There is no such player")}>
        {t("The link is wrong, or the player has been deleted.")}
      </DeadEnd>
    );
  }
  if (!stats || !offer.value) return <Pending error={error ?? offer.error} />;
  const { types } = offer.value;
  const titleOf = (gameType: string) =>
    types.find((type) => type.gameType === gameType)?.title ?? gameType;
  return (
    <div class="lobby">
      <section class="welcome">
        <h1>
          <IsolatedName name={stats.displayName} />
        </h1>
        <p>
          {tn(
            "{count} game finished: {won} won, {drawn} drawn, {lost} lost.",
            "{count} games finished: {won} won, {drawn} drawn, {lost} lost.",
            stats.gamesFinished,
            { won: stats.gamesWon, drawn: stats.gamesDrawn, lost: stats.gamesLost },
          )}{" "}
          {stats.ratings.length === 0 && t("No rating yet.")}
        </p>
      </section>
      <div class="boards player">
        {stats.ratings.map((rating) => (
          <History key={rating.gameType} title={titleOf(rating.gameType)} rating={rating} />
        ))}
        <GameList
          title={t("All games")}
          none={t("No games yet.")}
          types={types}
          listing={games}
          playerId={playerId}
        />
      </div>
    </div>
  );
}
