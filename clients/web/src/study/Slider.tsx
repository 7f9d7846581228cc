import type { Game } from "@rapsheet/client";
import { t } from "../i18n/index.ts";

interface Props {
  first: number;
  last: Game;
  version: number;
  seek(version: number): void;
}

export function Slider({ first, last, version, seek }: Props) {
  return (
    <div class="slider">
      <input
        type="range"
        aria-label={t("Event")}
        min={first}
        max={last.version}
        value={version}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
