import type { DescribeGameTypeResponse } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { explain } from "../errors.ts";
import { t, tc, tn } from "../i18n/index.ts";
import { PAGE_SIZE, REFRESH_MILLIS, usePaging } from "../lobby/paging.tsx";
import { useRankedType } from "../lobby/rankedType.tsx";
import { useKept } from "../places.ts";
import { links } from "../routes.ts";
import { player } from "../session.ts";
import { IsolatedName } from "../ui/Names.tsx";
import { listedAfter, shown } from "./numbers.tsx";

export function Ratings({ types }: { types: DescribeGameTypeResponse[] }) {
  const { gameType, select } = useRankedType(types);
  const [provisional, setProvisional] = useKept("newcomers", false);
  return (
    <section class="card list ratings" aria-label={t("Ratings")}>
      <h2>
        {t("Ratings")}
        {select}
      </h2>
      <Rows key={`${gameType} ${provisional}`} gameType={gameType} provisional={provisional} />
      <label>
        <input
          type="checkbox"
          checked={provisional}
          onChange={(event) => setProvisional(event.currentTarget.checked)}
        />
        {t("Show newcomers instead")}
      </label>
    </section>
  );
}

function Rows({ gameType, provisional }: { gameType: string; provisional: boolean }) {
  const { pageToken, buttons } = usePaging(`ratings ${gameType} ${provisional}`);
  const { value, error } = useLoaded(
    (signal) =>
      api.queries.getRatings({ gameType, provisional, pageToken, pageSize: PAGE_SIZE }, { signal }),
    [gameType, provisional, pageToken],
    5 * REFRESH_MILLIS,
  );
  const none = provisional ? t("No newcomers.") : `${t("Nobody is listed yet.")} ${listedAfter}`;
  return (
    <>
      {value?.ratings.map((rating) => (
        <a key={rating.playerId} class="row" href={links.player(rating.playerId)}>
          <span>
            {rating.rank > 0 && `${rating.rank}. `}
            <b>
              <IsolatedName name={rating.displayName} />
            </b>
            {rating.playerId === player.value?.id && ` (${tc("after a name", "you")})`}
            <small>
              {tn("{count} game", "{count} games", rating.games)}
              {rating.provisional && `, ${t("provisional")}`}
            </small>
          </span>
          <span class="tag">{shown(rating)}</span>
        </a>
      ))}
      {(error || value?.ratings.length === 0) && (
        <p class="none">{error ? explain(error) : none}</p>
      )}
      {buttons(value?.nextPageToken)}
    </>
  );
}
