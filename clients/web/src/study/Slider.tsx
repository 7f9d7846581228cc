import type { Analysis, Game } from "@rapsheet/client";
import { t } from "../i18n/index.ts";
import { nameOf } from "../ui/words.ts";
import { Chart, Legend } from "./Chart.tsx";
import { percent } from "./words.ts";

interface Props {
  first: number;
  last: Game;
  version: number;
  analysis: Analysis | undefined;
  seek(version: number): void;
}

/** A range input, and so for keys and screen readers too. An analysis lays its chart under it. */
export function Slider({ first, last, version, analysis, seek }: Props) {
  const { seats } = last;
  const win = analysis?.chances.findLast((each) => each.version <= version)?.win ?? [];
  const chances = win.map((chance, seat) => `${nameOf(seats, seat)} ${percent(chance)}`).join(", ");

  /** On an iPhone, only a range's thumb follows a finger. */
  function touch({ pointerType, buttons, clientX, currentTarget }: PointerEvent) {
    if (!analysis || pointerType === "mouse" || !buttons) return;
    const { x, width } = (currentTarget as Element).getBoundingClientRect();
    seek(first + Math.round(((clientX - x) / width) * (last.version - first)));
  }

  return (
    <div class={analysis ? "slider charted" : "slider"}>
      <div class="track">
        {analysis && <Chart {...{ analysis, first }} last={last.version} />}
        <input
          type="range"
          aria-label={t("Event")}
          aria-valuetext={
            chances
              ? t("{version}. Chances of winning: {chances}", { version, chances })
              : undefined
          }
          min={first}
          max={last.version}
          value={version}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
          onPointerDown={touch}
          onPointerMove={touch}
        />
      </div>
      {analysis && <Legend {...{ seats, win }} />}
    </div>
  );
}
