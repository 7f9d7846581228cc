import { api } from "../api.ts";
import { banNews, complaint, useLoaded } from "../calls.ts";
import { t, tx } from "../i18n/index.ts";
import { useStore } from "./store.ts";
import { dateInWords } from "./words.ts";

const REFRESH_MILLIS = 30_000;

/** Tells a banned player why, and until when. It asks the server again after any refusal. */
export function Banned() {
  const { value: ban } = useLoaded(
    async (signal) => (await api.players.getPlayer({}, { signal })).ban,
    [useStore(complaint), useStore(banNews)],
    REFRESH_MILLIS,
  );
  if (!ban) return null;
  return (
    <p class="notice banned" role="alert">
      <span>
        <strong>
          {ban.endTime
            ? t("You are banned until {time}.", { time: dateInWords(ban.endTime) })
            : t("You are banned until further notice.")}
        </strong>{" "}
        {tx("The reason: {reason}", { reason: <bdi>{ban.reason}</bdi> })}
      </span>
    </p>
  );
}
