import { durationFromMs } from "@bufbuild/protobuf/wkt";
import type { DescribeGameTypeResponse } from "@rapsheet/client";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api.ts";
import { attempt } from "../calls.ts";
import { t, tn } from "../i18n/index.ts";
import { keepSeat } from "../proof/seats.ts";
import { go, links } from "../routes.ts";
import { Choice } from "../ui/Choice.tsx";
import { duration } from "../ui/words.ts";
import { clockInWords, PACES } from "./terms.tsx";

type Terms = Parameters<typeof api.findGame>[0];

const BOT_WAITS: [number, string][] = [
  [0, t("Keep waiting")],
  [10, t("Bots after 10 s")],
  [60, t("Bots after 1 min")],
];

/** Quick match. Players meet if they ask for the same seats and pace, and agree on rating. */
export function FindForm({ type }: { type: DescribeGameTypeResponse }) {
  const { gameType, maxSeats } = type;
  const fewest = Math.max(2, type.minSeats);
  const seats = Array.from({ length: maxSeats - fewest + 1 }, (_, index) => fewest + index);
  const paces = [...PACES.keys()];
  const [pace, setPace] = useState(paces[0] ?? "");
  const [sought, setSought] = useState<Terms>();
  const clock = PACES.get(pace);

  const read = (form: FormData): Terms => ({
    gameType,
    seatCount: Number(form.get("seats") ?? fewest),
    clock,
    rated: form.has("rated"),
    botAfter: durationFromMs(1000 * Number(form.get("bots"))),
  });

  return (
    <>
      <form
        class="create"
        hidden={!!sought}
        onSubmit={(event) => {
          event.preventDefault();
          setSought(read(new FormData(event.currentTarget)));
        }}
      >
        {seats.length > 1 && (
          <Choice label={t("Seats")} name="seats" of={seats.map((n) => [n, `${n}`])} />
        )}
        <Choice label={t("Pace")} name="pace" of={paces.map((p) => [p, p])} onChange={setPace} />
        <Choice label={t("If nobody comes")} name="bots" of={BOT_WAITS} />
        <small class="hint">
          {clock && clockInWords(clock)} {t("A game with bots is not rated.")}
        </small>
        <div class="buttons">
          <label>
            <input type="checkbox" name="rated" defaultChecked /> {t("Rated")}
          </label>
          <button type="submit">{t("Search")}</button>
        </div>
      </form>
      {sought && <Search terms={sought} pace={pace} onEnd={() => setSought(undefined)} />}
    </>
  );
}

/** Seeks for as long as it is rendered, and goes to the game once that has started. */
function Search({ terms, pace, onEnd }: { terms: Terms; pace: string; onEnd(): void }) {
  const [stage, setStage] = useState<"seeking" | "seated" | "missed">("seeking");
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const [stop, since] = [new AbortController(), Date.now()];
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - since) / 1000)), 1000);
    async function search() {
      const game = await api.findGame(terms, {
        signal: stop.signal,
        onSeated(seat) {
          keepSeat(seat);
          setStage("seated");
        },
        onMissed: () => setStage("missed"),
      });
      go(links.game(game.id));
    }
    const withdrawn = (error: unknown) => stop.signal.aborted || Promise.reject(error);
    attempt(() => search().catch(withdrawn)).then((worked) => worked || onEnd());
    return () => {
      stop.abort();
      clearInterval(timer);
    };
  }, [terms]);

  const text = {
    seeking: t("Looking for players…"),
    seated: t("Found. Waiting for all to sit down…"),
    missed: t("Someone did not turn up. Looking again…"),
  }[stage];
  return (
    <div class="searching">
      <p>
        <b role="status">{text}</b>
        <small>
          {tn("{count} seat", "{count} seats", terms.seatCount ?? 0)} · {pace} ·{" "}
          {terms.rated ? t("rated") : t("not rated")} · {duration(seconds)}
        </small>
      </p>
      <button type="button" class="quiet" disabled={stage === "seated"} onClick={onEnd}>
        {t("Cancel")}
      </button>
    </div>
  );
}
