import { useEffect } from "preact/hooks";
import { AccountPage } from "./account/AccountPage.tsx";
import { CodePage } from "./account/CodePage.tsx";
import { SigningIn } from "./account/SigningIn.tsx";
import { signingIn } from "./account/signIn.ts";
import { complaint } from "./calls.ts";
import { useErasures } from "./erasures.ts";
import { t, tx } from "./i18n/index.ts";
import { Lobby } from "./lobby/Lobby.tsx";
import { SearchBar } from "./lobby/SearchBar.tsx";
import { GamePage } from "./play/GamePage.tsx";
import { ReplayPage } from "./play/ReplayPage.tsx";
import { PlayerPage } from "./ratings/PlayerPage.tsx";
import { links, type Route, route } from "./routes.ts";
import { lapsed, player } from "./session.ts";
import { OpenExport } from "./study/OpenExport.tsx";
import { Band } from "./ui/Band.tsx";
import { Banned } from "./ui/Banned.tsx";
import { Complaint } from "./ui/Complaint.tsx";
import { Connection } from "./ui/Connection.tsx";
import { Masthead } from "./ui/Masthead.tsx";
import { useStore } from "./ui/store.ts";

export function App() {
  const [where, me, stage] = [useStore(route), useStore(player), useStore(signingIn)];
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
        {stage ? <SigningIn stage={stage} /> : <Page where={where} />}
      </main>
    </>
  );
}

function Page({ where }: { where: Route }) {
  return (
    <>
      {where.page === "lobby" && <Lobby />}
      {where.page === "game" && <GamePage {...where} />}
      {where.page === "replay" && <ReplayPage {...where} />}
      {where.page === "player" && <PlayerPage {...where} />}
      {where.page === "account" && <AccountPage />}
      {where.page === "code" && <CodePage {...where} />}
      <OpenExport offered={where.page === "lobby"} />
    </>
  );
}

function Lapsed() {
  const why = useStore(lapsed);
  if (!why) return null;
  return (
    <p class="notice" role="status">
      <span>
        {why.signedOut
          ? tx("You have been signed out from elsewhere. You can still watch, or {enter}.", {
              enter: <a href={links.account}>{t("come in again")}</a>,
            })
          : tx("The server no longer knows you. You can still watch, or {restart}.", {
              restart: <a href={links.lobby}>{t("start afresh in the lobby")}</a>,
            })}
      </span>
      <button type="button" onClick={() => lapsed.set(undefined)}>
        {t("OK")}
      </button>
    </p>
  );
}
