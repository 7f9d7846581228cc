import { useCallback } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { GameList } from "../lobby/GameList.tsx";
import { loadOffer } from "../lobby/Lobby.tsx";
import { IsolatedName } from "../ui/Names.tsx";
import { Pending } from "../ui/Pending.tsx";
import { useTitle } from "../ui/title.ts";
import { counted } from "../ui/words.ts";
import { History } from "./History.tsx";

export function PlayerPage({ playerId }: { playerId: string }) {
  const { value, error } = useLoaded(
    useCallback(
      (signal) =>
        Promise.all([api.queries.getPlayerStats({ playerId }, { signal }), loadOffer(signal)]),
      [playerId],
    ),
  );
  useTitle("Player");
  if (!value) return <Pending error={error} />;
  const [stats, { types }] = value;
  const titleOf = (gameType: string) =>
    types.find((t) => t.gameType === gameType)?.title ?? gameType;
  return (
    <div class="lobby">
      <section class="welcome">
        <h1>
          <IsolatedName name={stats.displayName || "Unknown player"} />
        </h1>
        <p>
          {counted(stats.gamesFinished, "game")} finished: {stats.gamesWon} won, {stats.gamesDrawn}{" "}
          drawn, {stats.gamesLost} lost.{stats.ratings.length === 0 && " No rating yet."}
        </p>
      </section>
      <div class="boards player">
        {stats.ratings.map((rating) => (
          <History key={rating.gameType} title={titleOf(rating.gameType)} rating={rating} />
        ))}
        <GameList title="All games" none="No games yet." types={types} playerId={playerId} />
      </div>
    </div>
  );
}
