import { type DescribeGameTypeResponse, GameStatus, type GameSummary } from "@rapsheet/client";
import { useCallback } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { links } from "../routes.ts";
import { player } from "../session.ts";
import { Name } from "../ui/Names.tsx";
import { counted } from "../ui/words.ts";
import { PAGE_SIZE, REFRESH_MILLIS, usePaging } from "./paging.tsx";
import { paceInWords } from "./terms.tsx";

interface Props {
  title: string;
  none: string;
  types: DescribeGameTypeResponse[];
  status?: GameStatus;
  playerId?: string;
}

export function GameList({ title, none, types, status, playerId }: Props) {
  const { pageToken, buttons } = usePaging();
  const { value, error } = useLoaded(
    useCallback(
      (signal) =>
        api.queries.listGames({ status, playerId, pageToken, pageSize: PAGE_SIZE }, { signal }),
      [status, playerId, pageToken],
    ),
    REFRESH_MILLIS,
  );
  return (
    <section class="card list" aria-label={title}>
      <h2>{title}</h2>
      {value?.games.map((game) => {
        const [state, yours] = standing(game, playerId);
        return (
          <a
            key={game.id}
            class="row"
            href={(status === GameStatus.FINISHED ? links.replay : links.game)(game.id)}
          >
            <span>
              <b>{types.find((type) => type.gameType === game.gameType)?.title ?? game.gameType}</b>
              {game.private && " (private)"}
              {game.rated && " · rated"}
              {game.rematchOf && " · rematch"}
              {game.clock && ` · ${paceInWords(game.clock)}`}
              <small>
                {game.seats.map(({ seat }) => (
                  <span key={seat} class="seated">
                    <Name seats={game.seats} seat={seat} plain />
                  </span>
                ))}
              </small>
            </span>
            <span class={yours ? "tag lit" : "tag"}>{state}</span>
          </a>
        );
      })}
      {(error || value?.games.length === 0) && <p class="none">{error?.message ?? none}</p>}
      {buttons(value?.nextPageToken)}
    </section>
  );
}

/** What the game asks of you or, once it is over, how it went for the player whose list it is in. */
function standing(
  game: GameSummary,
  whose = player.value?.id,
): [text: string, waitsForYou?: boolean] {
  const id = game.result ? whose : player.value?.id;
  const { seat, reserved, autopilot } = game.seats.find(({ playerId }) => playerId === id) ?? {};
  if (game.status === GameStatus.OPEN) {
    if (reserved) return ["Take your seat", true];
    if (!game.host) return ["Seats reserved"];
    return [`${counted(game.seatCount - game.seats.length, "seat")} free`];
  }
  if (game.status === GameStatus.RUNNING) {
    if (seat === undefined) return ["Watch"];
    if (autopilot) return ["On autopilot"];
    return game.waitingFor.includes(seat) ? ["Your move", true] : ["Their move"];
  }
  if (reserved && game.result?.reason === "expired") return ["Missed"];
  const winners = game.result?.winners ?? [];
  if (seat === undefined || !winners.length) return ["Over"];
  return [winners.includes(seat) ? "Won" : "Lost"];
}
