import { GameStatus } from "@rapsheet/client";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { t } from "../i18n/index.ts";
import { Alarm } from "../proof/Alarm.tsx";
import { Badge } from "../proof/Badge.tsx";
import { GameCheck } from "../proof/check.ts";
import { Changes } from "../ratings/Changes.tsx";
import { links } from "../routes.ts";
import { canBeAnalysed, useAnalysis } from "../study/analysis.tsx";
import { OpenedNotice } from "../study/OpenExport.tsx";
import { Replay } from "../study/Replay.tsx";
import type { Recording } from "../study/recording.ts";
import { Action } from "../ui/Action.tsx";
import { ActionBar } from "../ui/ActionBar.tsx";
import { download } from "../ui/browser.ts";
import { Pending } from "../ui/Pending.tsx";
import { loadRecord } from "./record.ts";
import { Stakes, StakesTag } from "./Stakes.tsx";

/** While the slider is dragged, only the versions at which it rests this long are fetched. */
const REST_MILLIS = 40;

export function ReplayPage({ gameId }: { gameId: string }) {
  const { value, error } = useLoaded((signal) => loadRecording(gameId, signal), [gameId]);
  return value ? <ServedReplay recording={value} /> : <Pending error={error} />;
}

async function loadRecording(gameId: string, signal: AbortSignal): Promise<Recording> {
  const [record, check] = [await loadRecord(gameId, signal), new GameCheck(signal)];
  check.load(record);
  const reveal = record.game.status === GameStatus.FINISHED;
  return {
    ...record,
    check,
    addressOf: (version) => links.replay(gameId, version),
    async gameAt(atVersion, signal) {
      await new Promise((resolve) => setTimeout(resolve, REST_MILLIS));
      return (await api.games.getGame({ gameId, atVersion, reveal }, { signal })).game;
    },
  };
}

function ServedReplay({ recording }: { recording: Recording }) {
  const { game, events, check } = recording;
  const { analysis, standIn } = useAnalysis(game.id, canBeAnalysed(game));
  return (
    <>
      <Alarm check={check} />
      <ActionBar>
        <StakesTag game={game} />
      </ActionBar>
      <Replay
        {...{ recording, analysis, standIn }}
        badge={<Badge check={check} />}
        notice={<OpenedNotice game={game} />}
        linkWarning={
          game.private ? t("The game is private: only its players can open this link.") : ""
        }
      >
        {game.rated && game.result && (
          <div class="card">
            <Changes game={game} />
          </div>
        )}
        <Stakes game={game} events={events} />
        <p class="buttons">
          <a href={links.game(game.id)}>{t("Back to the game")}</a>
          <Action
            quiet
            run={async () => download(`${game.id}.jsonl`, await api.exportGame(game.id))}
          >
            {t("Download the export")}
          </Action>
        </p>
      </Replay>
    </>
  );
}
