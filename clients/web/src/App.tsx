import { useEffect } from "preact/hooks";
import { complaint } from "./calls.ts";
import { useErasures } from "./erasures.ts";
import { t, tx } from "./i18n/index.ts";
import { Lobby } from "./lobby/Lobby.tsx";
import { SearchBar } from "./lobby/SearchBar.tsx";
import { GamePage } from "./play/GamePage.tsx";
import { ReplayPage } from "./play/ReplayPage.tsx";
import { PlayerPage } from "./ratings/PlayerPage.tsx";
import { links, route } from "./routes.ts";
import { lapsed, player } from "./session.ts";
import { OpenExport } from "./study/OpenExport.tsx";
import { Band } from "./ui/Band.tsx";
import { Banned } from "./ui/Banned.tsx";
import { Complaint } from "./ui/Complaint.tsx";
import { Connection } from "./ui/Connection.tsx";
import { Masthead } from "./ui/Masthead.tsx";
import { useStore } from "./ui/store.ts";

export function App() {
  const [where, me] = [useStore(route), useStore(player)];
  useErasures("gameId" in where ? where.gameId : undefined);
  useEffect(() => complaint.set(undefined), [where]);
  return (
    <>
      <Band name="top">
        <Masthead />
        <div aria-live="polite">
          <Connection />
          <Lapsed />
          {me && <Banned key={me.id} />}
          <SearchBar />
        </div>
        <Complaint />
      </Band>
      {/* A new key reloads the page's content, since another player sees other games and cards. */}
      <main key={JSON.stringify([me?.id, where])}>
        {where.page === "lobby" && <Lobby />}
        {where.page === "game" && <GamePage {...where} />}
        {where.page === "replay" && <ReplayPage {...where} />}
        {where.page === "player" && <PlayerPage {...where} />}
        <OpenExport offered={where.page === "lobby"} />
      </main>
    </>
  );
}

function Lapsed() {
  if (!useStore(lapsed)) return null;
  return (
    <p class="notice" role="status">
      <span>
        {tx("The server no longer knows you. You can still watch, or {restart}.", {
          restart: <a href={links.lobby}>{t("start afresh in the lobby")}</a>,
        })}
      </span>
      <button type="button" onClick={() => lapsed.set(undefined)}>
        {t("OK")}
      </button>
    </p>
  );
}
