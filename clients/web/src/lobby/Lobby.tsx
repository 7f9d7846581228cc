import { GameStatus } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { Ratings } from "../ratings/Ratings.tsx";
import { player } from "../session.ts";
import { Pending } from "../ui/Pending.tsx";
import { useStore } from "../ui/store.ts";
import { useTitle } from "../ui/title.ts";
import { Campaign } from "./Campaign.tsx";
import { GameBox } from "./GameBox.tsx";
import { GameList } from "./GameList.tsx";
import { Leaderboard } from "./Leaderboard.tsx";
import { NameForm } from "./NameForm.tsx";

export async function loadOffer(signal: AbortSignal) {
  const { gameTypes, playerTablesDisabled } = await api.games.getServerInfo({}, { signal });
  const types = gameTypes.map((gameType) => api.describeGameType({ gameType }, { signal }));
  return { types: await Promise.all(types), mayCreate: !playerTablesDisabled };
}

export function Lobby() {
  const me = useStore(player);
  const { value, error } = useLoaded(loadOffer);
  useTitle("Lobby");
  if (!value) return <Pending error={error} />;
  const { types, mayCreate } = value;
  return (
    <div class="lobby">
      <section class="welcome">
        <h1>{me ? "Which side of the law tonight?" : "Cops, crooks and honest dice"}</h1>
        {!mayCreate && <p>This site arranges the games. Yours appear under “Your games”.</p>}
        {!me && <NameForm />}
      </section>
      <div class="shelf">
        {types.map((type) => (
          <GameBox key={type.gameType} type={type} mayCreate={mayCreate} />
        ))}
      </div>
      <div class="boards">
        {me && (
          <GameList
            title="Your games"
            none="You have no games yet."
            types={types}
            playerId={me.id}
          />
        )}
        <GameList
          title="Open tables"
          none={mayCreate ? "Nobody is waiting. Open a table!" : "Nobody is waiting."}
          types={types}
          status={GameStatus.OPEN}
        />
        <GameList
          title="Being played"
          none="All is quiet."
          types={types}
          status={GameStatus.RUNNING}
        />
        <GameList
          title="Finished"
          none="No game has ended yet."
          types={types}
          status={GameStatus.FINISHED}
        />
        <Ratings types={types} />
        <Leaderboard types={types} />
      </div>
      {me &&
        types.map(
          (type) =>
            type.scenarios.length > 0 && (
              <Campaign key={type.gameType} type={type} mayCreate={mayCreate} />
            ),
        )}
    </div>
  );
}
