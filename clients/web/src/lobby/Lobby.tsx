import { GameStatus } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { player } from "../session.ts";
import { Pending } from "../ui/Pending.tsx";
import { useStore } from "../ui/store.ts";
import { useTitle } from "../ui/title.ts";
import { Campaign } from "./Campaign.tsx";
import { GameBox } from "./GameBox.tsx";
import { GameList } from "./GameList.tsx";
import { Leaderboard } from "./Leaderboard.tsx";
import { NameForm } from "./NameForm.tsx";

async function loadTypes(signal: AbortSignal) {
  const { gameTypes } = await api.games.getServerInfo({}, { signal });
  return Promise.all(gameTypes.map((gameType) => api.describeGameType({ gameType }, { signal })));
}

export function Lobby() {
  const me = useStore(player);
  const { value: types, error } = useLoaded(loadTypes);
  useTitle("Lobby");
  if (!types) return <Pending error={error} />;
  return (
    <div class="lobby">
      <section class="welcome">
        <h1>{me ? "Which side of the law tonight?" : "Cops, crooks and honest dice"}</h1>
        {!me && <NameForm />}
      </section>
      <div class="shelf">
        {types.map((type) => (
          <GameBox key={type.gameType} type={type} />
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
          none="Nobody is waiting. Open a table!"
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
        <Leaderboard types={types} />
      </div>
      {me &&
        types.map(
          (type) => type.scenarios.length > 0 && <Campaign key={type.gameType} type={type} />,
        )}
    </div>
  );
}
