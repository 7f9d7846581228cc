import type { RatedGame, Rating } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { explain } from "../errors.ts";
import { t, tn, tx } from "../i18n/index.ts";
import { PAGE_SIZE, REFRESH_MILLIS, usePaging } from "../lobby/paging.tsx";
import { links } from "../routes.ts";
import { IsolatedName } from "../ui/Names.tsx";
import { dateInWords } from "../ui/words.ts";
import { Chart } from "./Chart.tsx";
import { Gain, listedAfter, shown } from "./numbers.tsx";

const CHARTED_GAMES = 200;

/** A player's rating in one game type: where it stands, its chart, and the games that made it. */
export function History({ title, rating }: { title: string; rating: Rating }) {
  const { playerId, gameType, games, rank } = rating;
  return (
    <section class="card list history" aria-label={t("{title} rating", { title })}>
      <h2>
        {title} <span>{shown(rating)}</span>
      </h2>
      <small>
        {tn("{count} rated game", "{count} rated games", games)} ·{" "}
        {rating.provisional
          ? `${t("provisional")}. ${listedAfter}`
          : rank
            ? t("number {rank} in the list", { rank })
            : rating.idle
              ? t("not listed until the next rated game, after 90 days without one")
              : t("not listed")}
      </small>
      <Curve key={games} playerId={playerId} gameType={gameType} />
      <Games playerId={playerId} gameType={gameType} />
    </section>
  );
}

type Whose = Pick<Rating, "playerId" | "gameType">;

function useHistory(
  { playerId, gameType }: Whose,
  pageSize: number,
  pageToken = "",
  everyMillis = 0,
) {
  return useLoaded(
    (signal) =>
      api.queries.getRatingHistory({ playerId, gameType, pageSize, pageToken }, { signal }),
    [playerId, gameType, pageSize, pageToken],
    everyMillis,
  );
}

function Curve(whose: Whose) {
  const games = useHistory(whose, CHARTED_GAMES).value?.games.toReversed() ?? [];
  const [first, last] = [games[0], games.at(-1)];
  if (!first || !last) return <figure />;
  const own = (game: RatedGame) => changeOf(game, whose.playerId);
  const points = [
    { rating: own(first)?.before, when: t("Before") },
    ...games.map((game) => ({ rating: own(game)?.after, when: dateOf(game) })),
  ].map(({ rating, when }) => ({
    value: rating?.ordinal ?? 0,
    label: `${when}: ${shown(rating)}`,
  }));
  const label = tn(
    "The rating, from {from} to {to} in {count} game",
    "The rating, from {from} to {to} in {count} games",
    games.length,
    { from: shown(own(first)?.before), to: shown(own(last)?.after) },
  );
  return (
    <figure>
      <Chart points={points} label={label} />
      <figcaption>
        <small>{dateOf(first)}</small> <small>{dateOf(last)}</small>
      </figcaption>
    </figure>
  );
}

function Games(whose: Whose) {
  const { pageToken, buttons } = usePaging(`history ${whose.gameType}`);
  const { value, error } = useHistory(whose, PAGE_SIZE, pageToken, 5 * REFRESH_MILLIS);
  return (
    <>
      {value?.games.map((game) => {
        const own = changeOf(game, whose.playerId);
        const rivals = game.changes.filter((change) => change !== own);
        const drawn = rivals.every(({ place }) => place !== 1) && own?.place === 2;
        return (
          <a key={game.gameId} class="row" href={links.replay(game.gameId)}>
            <span>
              {tx("{outcome} against {rivals}", {
                outcome: <b>{own?.place === 1 ? t("Won") : drawn ? t("Drew") : t("Lost")}</b>,
                rivals: rivals.map(({ seat, after }) => (
                  <span key={seat} class="seated">
                    <IsolatedName name={after?.displayName ?? ""} />
                  </span>
                )),
              })}
              <small>{dateOf(game)}</small>
            </span>
            <span class="tag">
              {shown(own?.after)} {own && <Gain change={own} />}
            </span>
          </a>
        );
      })}
      {error && <p class="none">{explain(error)}</p>}
      {buttons(value?.nextPageToken)}
    </>
  );
}

const changeOf = ({ changes }: RatedGame, playerId: string) =>
  changes.find(({ after }) => after?.playerId === playerId);

const dateOf = ({ finishTime }: RatedGame) => (finishTime ? dateInWords(finishTime) : "");
