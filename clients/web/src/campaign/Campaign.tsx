import { type DescribeGameTypeResponse, GameStatus, type GameSummary } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { explain } from "../errors.ts";
import { t, tc } from "../i18n/index.ts";
import { openTable, sitDown } from "../lobby/open.ts";
import { go, links } from "../routes.ts";
import { Action } from "../ui/Action.tsx";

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
  );

  function play(scenario: string, completed: boolean) {
    const begun = unfinished.find((g) => g.gameType === gameType && g.scenario === scenario);
    if (begun) return <Action run={() => resume(begun)}>{t("Continue")}</Action>;
    if (!mayCreate) return null;
    return (
      <Action quiet={completed} run={() => openTable({ gameType, scenario })}>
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

/** Goes to a chapter's game, and first takes the seat if the player never did. */
async function resume({ id, status }: GameSummary) {
  if (status === GameStatus.OPEN) await sitDown(id);
  else go(links.game(id));
}
