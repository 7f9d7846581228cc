import { useEffect } from "preact/hooks";
import { complaint } from "./calls.ts";
import { useErasures } from "./erasures.ts";
import { t, tx } from "./i18n/index.ts";
import { LanguageSwitch } from "./i18n/LanguageSwitch.tsx";
import { Lobby } from "./lobby/Lobby.tsx";
import { GamePage } from "./play/GamePage.tsx";
import { ReplayPage } from "./play/ReplayPage.tsx";
import { PlayerPage } from "./ratings/PlayerPage.tsx";
import { links, route } from "./routes.ts";
import { lapsed, player, signOut } from "./session.ts";
import { Action } from "./ui/Action.tsx";
import { Complaint } from "./ui/Complaint.tsx";
import { IsolatedName } from "./ui/Names.tsx";
import { useStore } from "./ui/store.ts";

export function App() {
  const [where, me] = [useStore(route), useStore(player)];
  const lapsedName = useStore(lapsed);
  useErasures("gameId" in where ? where.gameId : undefined);
  useEffect(() => complaint.set(undefined), [where]);
  return (
    <>
      <header class="masthead">
        <a class="brand" href={links.lobby} aria-label={t("rapsheet: the lobby")}>
          <img src="icon.svg" alt="" />
          <span translate={false}>rapsheet</span>
        </a>
        {me && (
          <a class="me" href={links.player(me.id)}>
            <IsolatedName name={me.name} />
          </a>
        )}
        {me && where.page === "lobby" && (
          <Action quiet run={signOut} confirm={me.renewAt ? t("Lose your games?") : undefined}>
            {me.renewAt ? t("Forget me") : t("Sign out")}
          </Action>
        )}
        <LanguageSwitch />
      </header>
      {lapsedName && (
        <p class="notice" role="status">
          {tx("The server no longer knows you as {name}. You can still watch, or {restart}.", {
            name: <bdi>{lapsedName}</bdi>,
            restart: <a href={links.lobby}>{t("start afresh in the lobby")}</a>,
          })}
        </p>
      )}
      {/* A new key reloads the page's content, since another player sees other games and cards. */}
      <main key={JSON.stringify([me?.id, where])}>
        {where.page === "lobby" && <Lobby />}
        {where.page === "game" && <GamePage {...where} />}
        {where.page === "replay" && <ReplayPage {...where} />}
        {where.page === "player" && <PlayerPage {...where} />}
      </main>
      <Complaint />
    </>
  );
}
