import type { DescribeGameTypeResponse, GameSummary } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { explain } from "../errors.ts";
import { t, tc } from "../i18n/index.ts";
import { REFRESH_MILLIS } from "../lobby/paging.tsx";
import { Action } from "../ui/Action.tsx";
import { findChapter, playChapter } from "./play.ts";

interface Props {
  type: DescribeGameTypeResponse;
  mayCreate: boolean;
  /** The player's games that are open or running. */
  unfinished: GameSummary[];
}

export function Campaign({ type: { gameType, title }, mayCreate, unfinished }: Props) {
  const { value, error } = useLoaded(
    (signal) => api.queries.getCampaignProgress({ gameType }, { signal }),
    [gameType],
    REFRESH_MILLIS,
  );

  function play(scenario: string, completed: boolean) {
    const run = () => playChapter(gameType, scenario);
    if (findChapter(unfinished, gameType, scenario))
      return <Action run={run}>{t("Continue")}</Action>;
    if (!mayCreate) return null;
    return (
      <Action quiet={completed} run={run}>
        {completed ? t("Play again") : tc("chapter", "Play")}
      </Action>
    );
  }

  return (
    <section class="campaign" aria-label={t("{title} campaign", { title })}>
      <h2>{t("{title}: the solo campaign", { title })}</h2>
      {error && <p>{explain(error)}</p>}
      <ol>
        {value?.scenarios.map(
          ({ scenario, unlocked, completed }, index) =>
            scenario && (
              <li key={scenario.id} class={unlocked ? "card" : "locked"}>
                <h3>
                  <small>
                    {t("Chapter {number}", { number: index + 1 })}
                    {completed ? ` · ${t("completed")}` : !unlocked && ` · ${t("locked")}`}
                  </small>
                  {scenario.title}
                </h3>
                {unlocked && <p>{scenario.story}</p>}
                <p class="objective">{scenario.objective}</p>
                {unlocked && play(scenario.id, completed)}
              </li>
            ),
        )}
      </ol>
    </section>
  );
}
