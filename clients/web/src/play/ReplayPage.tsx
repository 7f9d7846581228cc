import { type Game, GameStartedSchema, GameStatus, unpack } from "@rapsheet/client";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { useOutage } from "../connection.ts";
import { explain } from "../errors.ts";
import { t, tc } from "../i18n/index.ts";
import { Alarm } from "../proof/Alarm.tsx";
import { GameCheck } from "../proof/check.ts";
import { Changes } from "../ratings/Changes.tsx";
import { links } from "../routes.ts";
import { useFrame } from "../tables/frame.ts";
import { USUAL_MILLIS } from "../tables/table.ts";
import { Action } from "../ui/Action.tsx";
import { ActionBar } from "../ui/ActionBar.tsx";
import { Band } from "../ui/Band.tsx";
import { download, useTitle } from "../ui/browser.ts";
import { Sentence } from "../ui/Names.tsx";
import { Pending } from "../ui/Pending.tsx";
import { describe } from "./history.ts";
import { NO_PICKER } from "./picker.ts";
import { loadRecord } from "./record.ts";
import { Stakes, StakesTag } from "./Stakes.tsx";
import { Tabletop } from "./Tabletop.tsx";

/** While the slider is dragged, only the versions at which it rests this long are fetched. */
const REST_MILLIS = 40;

export function ReplayPage({ gameId }: { gameId: string }) {
  const { value, error } = useLoaded((signal) => loadChecked(gameId, signal), [gameId]);
  if (!value) return <Pending error={error} />;
  return (
    <>
      <Alarm check={value.check} />
      <Replay {...value} />
    </>
  );
}

async function loadChecked(gameId: string, signal: AbortSignal) {
  const [record, check] = [await loadRecord(gameId, signal), new GameCheck(signal)];
  check.load(record);
  return { ...record, check };
}

function Replay({
  game: last,
  type,
  table,
  events,
  check,
}: Awaited<ReturnType<typeof loadChecked>>) {
  const started = events.find(({ payload }) => unpack(payload, GameStartedSchema));
  const first = started?.version ?? 1;
  const [version, setVersion] = useState(first);
  const [playing, setPlaying] = useState(false);
  const { value: game, error } = useLoaded(
    async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, REST_MILLIS));
      const reveal = last.status === GameStatus.FINISHED;
      const request = { gameId: last.id, atVersion: version, reveal };
      const { game } = await api.games.getGame(request, { signal });
      return game && withClocksStopped(game);
    },
    [last, version],
  );
  const outage = useOutage();
  const acting = game && events[game.version - 1];
  const scene = { game: game ?? last, events: events.slice(0, game?.version), acting };
  const frame = useFrame(type, scene, NO_PICKER);
  useTitle(`${t("Replay")} · ${type.title}`);

  useEffect(() => {
    if (!playing || game?.version !== version) return;
    if (version === last.version) return setPlaying(false);
    const millis = acting ? table.millis(acting) : 0;
    const timer = setTimeout(() => setVersion(version + 1), Math.max(USUAL_MILLIS, millis));
    return () => clearTimeout(timer);
  }, [playing, game, version, last, acting]);

  function seek(to: number) {
    setPlaying(false);
    setVersion(Math.max(first, Math.min(last.version, to)));
  }
  function toggle() {
    if (version === last.version) setVersion(first);
    setPlaying(!playing);
  }

  if (!game) return <Pending error={error} />;
  // The number and the sentence are those of the board, which may be behind the slider.
  let caption = acting ? describe(acting, events) : "";
  if (game.version !== version && (error || outage)) {
    caption = error ? explain(error) : t("Waiting for the server…");
  }
  return (
    <div class="table" data-version={game.version}>
      <ActionBar>
        <StakesTag game={last} />
      </ActionBar>
      <Band name="bars">
        <section class="prompt scrubber" aria-label={t("Replay")}>
          <button type="button" data-harmless onClick={toggle}>
            {playing ? tc("replay", "Pause") : tc("replay", "Play")}
          </button>
          <button
            type="button"
            class="quiet"
            data-harmless
            aria-label={t("Previous event")}
            onClick={() => seek(version - 1)}
          >
            ‹
          </button>
          <input
            type="range"
            aria-label={t("Event")}
            min={first}
            max={last.version}
            value={version}
            onInput={(event) => seek(event.currentTarget.valueAsNumber)}
          />
          <button
            type="button"
            class="quiet"
            data-harmless
            aria-label={t("Next event")}
            onClick={() => seek(version + 1)}
          >
            ›
          </button>
          <p>
            <small>
              {game.version} / {last.version}
            </small>{" "}
            <Sentence seats={game.seats} text={caption} />
          </p>
        </section>
      </Band>
      <Tabletop {...{ table, scene, frame, check }} picker={NO_PICKER}>
        {last.rated && last.result && (
          <div class="card">
            <Changes game={last} />
          </div>
        )}
        <Stakes game={last} events={events} />
        <p class="buttons">
          <a href={links.game(last.id)}>{t("Back to the game")}</a>
          <Action
            quiet
            run={async () => download(`${last.id}.jsonl`, await api.exportGame(last.id))}
          >
            {t("Download the export")}
          </Action>
        </p>
      </Tabletop>
    </div>
  );
}

/** Removes the deadlines, so that each clock shows its time at that version and stands still. */
function withClocksStopped(game: Game): Game {
  return { ...game, seats: game.seats.map((seat) => ({ ...seat, deadline: undefined })) };
}
