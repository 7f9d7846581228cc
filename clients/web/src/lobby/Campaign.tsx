import type { DescribeGameTypeResponse } from "@rapsheet/client";
import { useCallback } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { Action } from "../ui/Action.tsx";
import { openTable } from "./open.ts";

interface Props {
  type: DescribeGameTypeResponse;
  mayCreate: boolean;
}

export function Campaign({ type: { gameType, title }, mayCreate }: Props) {
  const { value, error } = useLoaded(
    useCallback((signal) => api.queries.getCampaignProgress({ gameType }, { signal }), [gameType]),
  );
  return (
    <section class="campaign" aria-label={`${title} campaign`}>
      <h2>{title}: the solo campaign</h2>
      {error && <p>{error.message}</p>}
      <ol>
        {value?.scenarios.map(
          ({ scenario, unlocked, completed }, index) =>
            scenario && (
              <li key={scenario.id} class={unlocked ? "card" : "locked"}>
                <h3>
                  <small>
                    Chapter {index + 1}
                    {completed ? " · completed" : unlocked ? "" : " · locked"}
                  </small>
                  {scenario.title}
                </h3>
                {unlocked && <p>{scenario.story}</p>}
                <p class="objective">{scenario.objective}</p>
                {unlocked && mayCreate && (
                  <Action
                    quiet={completed}
                    run={() => openTable({ gameType, scenario: scenario.id })}
                  >
                    {completed ? "Play again" : "Play"}
                  </Action>
                )}
              </li>
            ),
        )}
      </ol>
    </section>
  );
}
