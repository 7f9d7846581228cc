import { GameStatus } from "@rapsheet/client";
import { useMemo } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { Campaign } from "../campaign/Campaign.tsx";
import { t, tn } from "../i18n/index.ts";
import { Ratings } from "../ratings/Ratings.tsx";
import { links } from "../routes.ts";
import { player } from "../session.ts";
import { withBox } from "../tables/box.tsx";
import { ActionBar } from "../ui/ActionBar.tsx";
import { Band } from "../ui/Band.tsx";
import { siteName, useTitle } from "../ui/browser.ts";
import { Pending } from "../ui/Pending.tsx";
import { useStore } from "../ui/store.ts";
import { GameBox } from "./GameBox.tsx";
import { GameList } from "./GameList.tsx";
import { Leaderboard } from "./Leaderboard.tsx";
import * as lists from "./listing.ts";
import { NameForm } from "./NameForm.tsx";
import { REFRESH_MILLIS } from "./paging.tsx";
import { SignOut } from "./SignOut.tsx";

export async function loadOffer(signal: AbortSignal) {
  const { gameTypes, playerTablesDisabled } = await api.games.getServerInfo({}, { signal });
  const types = gameTypes.map((gameType) =>
    api.describeGameType({ gameType }, { signal }).then(withBox),
  );
  return { types: await Promise.all(types), mayCreate: !playerTablesDisabled };
}

/** A site with a name of its own may have other games than ours. */
function greeting(known: boolean) {
  if (siteName !== "rapsheet") return known ? t("What shall we play?") : siteName;
  return known ? t("Which side of the law tonight?") : t("Cops, crooks and honest dice");
}

export function Lobby() {
  const me = useStore(player);
  const playerId = me?.id;
  const { value, error } = useLoaded(loadOffer);
  const { value: unfinished, error: unlisted } = useLoaded(
    async (signal) => (playerId ? lists.loadUnfinished(playerId, signal) : []),
    [playerId],
    REFRESH_MILLIS,
    { whileHidden: true }, // a hidden tab shows the count in its title
  );
  const past = useMemo(() => lists.listing({ status: GameStatus.FINISHED, playerId }), [playerId]);
  const waiting = unfinished?.filter((game) => lists.waitsFor(game, playerId)).length;
  useTitle(waiting ? `(${waiting}) ${t("Lobby")}` : t("Lobby"));
  if (!value || !(unfinished || unlisted)) return <Pending error={error} />;
  const { types, mayCreate } = value;
  const yours = playerId && (
    <GameList
      title={t("Your games")}
      note={waiting ? tn("{count} waits for you", "{count} wait for you", waiting) : ""}
      none={t("You have no games yet.")}
      types={types}
      first={unfinished}
      listing={past}
    />
  );
  // Unfinished games come before all else, so that the first screen shows those that wait.
  const playing = !!unfinished?.length;
  return (
    <div class="lobby">
      <ActionBar>
        {me && <a href={links.account}>{t("Account")}</a>}
        {me && <SignOut me={me} />}
      </ActionBar>
      <section class="welcome">
        <h1>{greeting(!!playerId)}</h1>
        {!mayCreate && <p>{t("This site arranges the games. Yours appear under “Your games”.")}</p>}
        {!playerId && <NameForm />}
      </section>
      <Band name="shelf">
        {playing && yours}
        {types.map((type) => (
          <GameBox key={type.gameType} type={type} mayCreate={mayCreate} />
        ))}
      </Band>
      <div class="boards">
        {!playing && yours}
        <GameList
          title={t("Open tables")}
          none={mayCreate ? t("Nobody is waiting. Open a table!") : t("Nobody is waiting.")}
          types={types}
          listing={lists.openTables}
        />
        <GameList
          title={t("Being played")}
          none={t("All is quiet.")}
          types={types}
          listing={lists.runningGames}
        />
        <GameList
          title={t("Finished")}
          none={t("No game has ended yet.")}
          types={types}
          listing={lists.finishedGames}
        />
        <Ratings types={types} />
        <Leaderboard types={types} />
      </div>
      {playerId &&
        types
          .filter((type) => type.scenarios.length)
          .map((type) => (
            <Campaign key={type.gameType} {...{ type, mayCreate }} unfinished={unfinished ?? []} />
          ))}
    </div>
  );
}
