// What a campaign game adds to the table.
import type { DescribeGameTypeResponse, Game } from "@rapsheet/client";
import { api } from "../api.ts";
import { mayStart, useLoaded } from "../calls.ts";
import { t } from "../i18n/index.ts";
import { Action } from "../ui/Action.tsx";
import { playChapter } from "./play.ts";

/** "Chapter 2: its title". Empty if the game type has no such scenario. */
export function chapterTitle({ scenarios }: DescribeGameTypeResponse, scenario: string) {
  const index = scenarios.findIndex(({ id }) => id === scenario);
  const title = scenarios[index]?.title;
  return title ? t("Chapter {number}: {title}", { number: index + 1, title }) : "";
}

/** The title of a campaign game, which opens to its story. */
export function Chapter({ game, type }: { game: Game; type: DescribeGameTypeResponse }) {
  const scenario = type.scenarios.find(({ id }) => id === game.scenario);
  if (!scenario) return null;
  return (
    <details class="card chapter">
      <summary>
        <h2>{chapterTitle(type, scenario.id)}</h2>
      </summary>
      <p>{scenario.story}</p>
    </details>
  );
}

/** Where the player of a finished chapter goes from here. */
export function ChapterEnd({ game: { gameType, scenario, result, casual } }: { game: Game }) {
  const { value } = useLoaded(
    (signal) =>
      Promise.all([
        api.games.getServerInfo({}, { signal }),
        api.describeGameType({ gameType }, { signal }),
      ]),
    [gameType],
  );
  if (!value || !mayStart(value[0], gameType)) return null;
  const { scenarios } = value[1];
  const play = (id: string) => () => playChapter(gameType, id);
  if (casual || !result?.objectiveMet)
    return <Action run={play(scenario)}>{t("Try again")}</Action>;
  const next = scenarios[scenarios.findIndex(({ id }) => id === scenario) + 1];
  if (!next) return <b>{t("You have completed the campaign.")}</b>;
  return <Action run={play(next.id)}>{t("Next chapter")}</Action>;
}
