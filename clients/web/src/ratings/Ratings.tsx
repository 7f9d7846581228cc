import type { DescribeGameTypeResponse } from "@rapsheet/client";
import { useCallback, useState } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { PAGE_SIZE, REFRESH_MILLIS, usePaging } from "../lobby/paging.tsx";
import { links } from "../routes.ts";
import { player } from "../session.ts";
import { IsolatedName } from "../ui/Names.tsx";
import { counted } from "../ui/words.ts";
import { LISTED_AFTER, shown } from "./numbers.tsx";

export function Ratings({ types }: { types: DescribeGameTypeResponse[] }) {
  const [gameType, setGameType] = useState(types[0]?.gameType ?? "");
  const [provisional, setProvisional] = useState(false);
  return (
    <section class="card list ratings" aria-label="Ratings">
      <h2>
        Ratings
        <select aria-label="Game" onChange={(event) => setGameType(event.currentTarget.value)}>
          {types.map(({ gameType, title }) => (
            <option key={gameType} value={gameType}>
              {title}
            </option>
          ))}
        </select>
      </h2>
      <Rows key={`${gameType} ${provisional}`} gameType={gameType} provisional={provisional} />
      <label>
        <input type="checkbox" onChange={(event) => setProvisional(event.currentTarget.checked)} />
        Show newcomers instead
      </label>
    </section>
  );
}

function Rows({ gameType, provisional }: { gameType: string; provisional: boolean }) {
  const { pageToken, buttons } = usePaging();
  const { value, error } = useLoaded(
    useCallback(
      (signal) =>
        api.queries.getRatings(
          { gameType, provisional, pageToken, pageSize: PAGE_SIZE },
          { signal },
        ),
      [gameType, provisional, pageToken],
    ),
    5 * REFRESH_MILLIS,
  );
  const none = provisional ? "No newcomers." : `Nobody is listed yet. It takes ${LISTED_AFTER}.`;
  return (
    <>
      {value?.ratings.map((rating) => (
        <a key={rating.playerId} class="row" href={links.player(rating.playerId)}>
          <span>
            {rating.rank > 0 && `${rating.rank}. `}
            <b>
              <IsolatedName name={rating.displayName || "A former player"} />
            </b>
            {rating.playerId === player.value?.id && " (you)"}
            <small>
              {counted(rating.games, "game")}
              {rating.provisional && ", provisional"}
            </small>
          </span>
          <span class="tag">{shown(rating)}</span>
        </a>
      ))}
      {(error || value?.ratings.length === 0) && <p class="none">{error?.message ?? none}</p>}
      {buttons(value?.nextPageToken)}
    </>
  );
}
