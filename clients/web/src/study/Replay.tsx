// The replay itself. The server's page and a saved page both show it, each from its own source.
import { type Analysis, type Game, GameStartedSchema, unpack } from "@rapsheet/client";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLoaded } from "../calls.ts";
import { useOutage } from "../connection.ts";
import { explain } from "../errors.ts";
import { t, tc } from "../i18n/index.ts";
import { describe } from "../play/history.ts";
import { NO_PICKER } from "../play/picker.ts";
import { Tabletop } from "../play/Tabletop.tsx";
import { useFrame } from "../tables/frame.ts";
import { USUAL_MILLIS } from "../tables/table.ts";
import { ActionBar } from "../ui/ActionBar.tsx";
import { Band } from "../ui/Band.tsx";
import { useTitle } from "../ui/browser.ts";
import { Sentence } from "../ui/Names.tsx";
import { Pending } from "../ui/Pending.tsx";
import { CopyLink } from "./CopyLink.tsx";
import { Findings } from "./Findings.tsx";
import { Mark } from "./Marks.tsx";
import { useMoment } from "./moment.ts";
import type { Recording } from "./recording.ts";
import { Slider } from "./Slider.tsx";
import { luckOrSkill } from "./words.ts";

interface Props {
  recording: Recording;
  analysis: Analysis | undefined;
  /** Why there is no analysis, if one is to be expected. */
  standIn: ComponentChildren;
  badge: ComponentChildren;
  /** A line under the slider. */
  notice?: ComponentChildren;
  /** What one should know before passing the link on. */
  linkWarning: string;
  /** What follows the log. */
  children: ComponentChildren;
}

export function Replay(props: Props) {
  const { recording, analysis, standIn, badge, notice, linkWarning, children } = props;
  const { game: last, events, table, check } = recording;
  const first = events.find(({ payload }) => unpack(payload, GameStartedSchema))?.version ?? 1;
  const [playing, setPlaying] = useState(false);
  const [version, setVersion] = useMoment(recording, first, playing);
  const { value: game, error } = useLoaded(
    (signal) => recording.gameAt(version, signal).then((game) => game && withClocksStopped(game)),
    [recording, version],
  );
  const outage = useOutage();
  const acting = game && events[game.version - 1];
  const scene = { game: game ?? last, events: events.slice(0, game?.version), acting };
  const frame = useFrame(table.type, scene, NO_PICKER);
  useTitle(`${t("Replay")} · ${table.type.title}`);

  useEffect(() => {
    if (!playing || game?.version !== version) return;
    if (version === last.version) return setPlaying(false);
    const millis = acting ? table.millis(acting) : 0;
    const timer = setTimeout(() => setVersion(version + 1), Math.max(USUAL_MILLIS, millis));
    return () => clearTimeout(timer);
  }, [playing, game, version, last, acting]);

  function seek(to: number) {
    setPlaying(false);
    setVersion(to);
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
  const step = (by: number, label: string, sign: string) => (
    <button
      type="button"
      class="quiet"
      data-harmless
      aria-label={label}
      onClick={() => seek(version + by)}
    >
      {sign}
    </button>
  );
  const head = (
    <>
      {badge}
      {analysis && <Findings {...{ analysis, version, seek }} seats={last.seats} />}
      {standIn && (
        <p class="card study" aria-live="polite">
          {standIn}
        </p>
      )}
    </>
  );
  return (
    <div class="table" data-version={game.version}>
      <ActionBar>
        <CopyLink hash={recording.addressOf(version)} warning={linkWarning} />
      </ActionBar>
      <Band name="bars">
        <section class="prompt scrubber" aria-label={t("Replay")}>
          <button type="button" data-harmless onClick={toggle}>
            {playing ? tc("replay", "Pause") : tc("replay", "Play")}
          </button>
          {step(-1, t("Previous event"), "‹")}
          <Slider {...{ first, last, version, analysis, seek }} />
          {step(1, t("Next event"), "›")}
          <p>
            <small>
              {game.version} / {last.version}
            </small>{" "}
            <Sentence seats={game.seats} text={caption} />
            {analysis && <Remark {...{ analysis, game }} />}
          </p>
        </section>
        {notice}
      </Band>
      <Tabletop {...{ table, scene, frame, check, head }} picker={NO_PICKER}>
        {children}
      </Tabletop>
    </div>
  );
}

/** What the analysis says of this moment. A mark also shows in the position before its move. */
function Remark({
  analysis,
  game: { version, seats, result },
}: {
  analysis: Analysis;
  game: Game;
}) {
  const move = analysis.markedMoves.find((each) => [version, version + 1].includes(each.version));
  if (!move && !result) return null;
  return (
    <span class="remark">
      {" "}
      {move ? (
        <Mark move={move} seats={seats} />
      ) : (
        <Sentence seats={seats} text={luckOrSkill(analysis)} />
      )}
    </span>
  );
}

/** Removes the deadlines, so that each clock shows its time at that version and stands still. */
function withClocksStopped(game: Game): Game {
  return { ...game, seats: game.seats.map((seat) => ({ ...seat, deadline: undefined })) };
}
