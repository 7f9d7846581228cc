import { durationFromMs } from "@bufbuild/protobuf/wkt";
import type { DescribeGameTypeResponse } from "@rapsheet/client";
import { useState } from "preact/hooks";
import { t, tn } from "../i18n/index.ts";
import { Choice } from "../ui/Choice.tsx";
import { useStore } from "../ui/store.ts";
import { search, startSearch } from "./search.ts";
import { clockInWords, PACES } from "./terms.tsx";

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
  const searching = useStore(search)?.terms.gameType === gameType;
  const clock = PACES.get(pace);

  function start(form: FormData) {
    const [seatCount, rated] = [Number(form.get("seats") ?? fewest), form.has("rated")];
    const botAfter = durationFromMs(1000 * Number(form.get("bots")));
    const summary = [
      type.title,
      tn("{count} seat", "{count} seats", seatCount),
      pace,
      rated ? t("rated") : t("not rated"),
    ];
    startSearch({ gameType, seatCount, clock, rated, botAfter }, summary.join(" · "));
  }

  return (
    <form
      class="create"
      onSubmit={(event) => {
        event.preventDefault();
        start(new FormData(event.currentTarget));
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
        <button type="submit" disabled={searching}>
          {searching ? t("Searching…") : t("Search")}
        </button>
      </div>
    </form>
  );
}
