import type { DescribeGameTypeResponse, GameSummary } from "@rapsheet/client";
import { useLoaded } from "../calls.ts";
import { chapterTitle } from "../campaign/Chapter.tsx";
import { explain } from "../errors.ts";
import { t } from "../i18n/index.ts";
import { useKept } from "../places.ts";
import { useRated } from "../ratings/counted.ts";
import { links } from "../routes.ts";
import { player } from "../session.ts";
import { Away } from "../ui/Away.tsx";
import { Name } from "../ui/Names.tsx";
import { finishedGames, type Listing, waitsFor } from "./listing.ts";
import { PAGE_SIZE, PageButtons, REFRESH_MILLIS } from "./paging.tsx";
import { standing } from "./standing.tsx";
import { paceInWords } from "./terms.tsx";

interface Props {
  title: string;
  none: string;
  types: DescribeGameTypeResponse[];
  /** Must keep its identity between renders. */
  listing: Listing;
  /** Games to put before those of the listing. */
  first?: GameSummary[];
  /** Shown beside the title. */
  note?: string;
  /** Whose wins and losses these are, if not the viewer's. */
  playerId?: string;
}

export function GameList({ title, none, types, listing, first = [], note, playerId }: Props) {
  const [wanted, turnTo] = useKept(`${title} page`, 0);
  const { value, error } = useLoaded(
    (signal) => listing((wanted + 1) * PAGE_SIZE + 1, signal),
    [listing, wanted],
    REFRESH_MILLIS,
  );
  const games = [...new Map([...first, ...(value ?? [])].map((game) => [game.id, game])).values()];
  const lastPage = Math.max(0, Math.ceil(games.length / PAGE_SIZE) - 1);
  const page = Math.min(wanted, lastPage);
  const link = (game: GameSummary) =>
    (listing === finishedGames ? links.replay : links.game)(game.id);
  return (
    <section class="card list" aria-label={title}>
      <h2>
        {title} {note && <small>{note}</small>}
      </h2>
      {games.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((game) => (
        <a key={game.id} class="row" href={link(game)}>
          <Summary game={game} type={types.find((type) => type.gameType === game.gameType)} />
          <span class={waitsFor(game, player.value?.id) ? "tag lit" : "tag"}>
            {standing(game, playerId)}
          </span>
        </a>
      ))}
      {(error || (value && !games.length)) && <p class="none">{error ? explain(error) : none}</p>}
      <PageButtons
        previous={page > 0 && (() => turnTo(page - 1))}
        next={page < lastPage && (() => turnTo(page + 1))}
      />
    </section>
  );
}

function Summary({ game, type }: { game: GameSummary; type?: DescribeGameTypeResponse }) {
  const notes = [
    type && chapterTitle(type, game.scenario),
    game.private && t("private"),
    useRated(game) && t("rated"),
    game.casual && t("casual"),
    game.rematchOf && t("rematch"),
    game.clock && paceInWords(game.clock),
  ];
  return (
    <span>
      <b>{type?.title ?? game.gameType}</b>
      {notes.map((note) => note && ` · ${note}`)}
      <small>
        {game.seats.map(({ seat }) => (
          <span key={seat} class="seated">
            <Name seats={game.seats} seat={seat} plain />
            <Away game={game} seat={seat} />
          </span>
        ))}
      </small>
    </span>
  );
}
