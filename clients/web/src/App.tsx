import { useEffect } from "preact/hooks";
import { complaint } from "./calls.ts";
import { LanguageSwitch } from "./i18n/LanguageSwitch.tsx";
import { Lobby } from "./lobby/Lobby.tsx";
import { GamePage } from "./play/GamePage.tsx";
import { ReplayPage } from "./play/ReplayPage.tsx";
import { PlayerPage } from "./ratings/PlayerPage.tsx";
import { links, route } from "./routes.ts";
import { lapsed, player, signOut } from "./session.ts";
import { Action } from "./ui/Action.tsx";
import { IsolatedName } from "./ui/Names.tsx";
import { useStore } from "./ui/store.ts";

export function App() {
  const [where, me] = [useStore(route), useStore(player)];
  const [problem, lapsedName] = [useStore(complaint), useStore(lapsed)];
  useEffect(() => complaint.set(""), [where]);
  return (
    <>
      <header class="masthead">
        <a class="brand" href={links.lobby} aria-label="rapsheet: the lobby">
          <img src="icon.svg" alt="" />
          rapsheet
        </a>
        {me && (
          <a class="me" href={links.player(me.id)}>
            <IsolatedName name={me.name} />
          </a>
        )}
        {me && where.page === "lobby" && (
          <Action quiet run={signOut} confirm={me.renewAt ? "Lose your games?" : undefined}>
            {me.renewAt ? "Forget me" : "Sign out"}
          </Action>
        )}
        <LanguageSwitch />
      </header>
      {lapsedName && (
        <p class="notice" role="status">
          The server no longer knows you as <bdi>{lapsedName}</bdi>. You can still watch, or{" "}
          <a href={links.lobby}>start afresh in the lobby</a>.
        </p>
      )}
      {/* Another player sees other games and other cards, so everything loads anew. */}
      <main key={JSON.stringify([me?.id, where])}>
        {where.page === "lobby" && <Lobby />}
        {where.page === "game" && <GamePage {...where} />}
        {where.page === "replay" && <ReplayPage {...where} />}
        {where.page === "player" && <PlayerPage {...where} />}
      </main>
      {problem && (
        <p class="complaint" role="alert">
          {problem}
          <button type="button" onClick={() => complaint.set("")}>
            OK
          </button>
        </p>
      )}
    </>
  );
}
