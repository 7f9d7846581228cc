import { t } from "../i18n/index.ts";
import { Icon, INK, PAPER } from "./svg.tsx";

// Places on a 3 x 3 grid, row by row.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function DieFace({ value }: { value: number }) {
  return (
    <>
      <rect x="-21" y="-19" width="42" height="42" rx="9" fill="#b9ad8e" stroke={INK} />
      <rect x="-21" y="-22" width="42" height="41" rx="9" fill={PAPER} stroke={INK} />
      {PIPS[value]?.map((pip) => (
        <circle
          key={pip}
          cx={(pip % 3) * 11 - 11}
          cy={Math.floor(pip / 3) * 11 - 12.5}
          r={value === 1 ? 6 : 4}
          fill={value === 1 ? "#b8322a" : INK}
        />
      ))}
    </>
  );
}

/** Tumbles when `rolling` becomes true. */
export function Die({ value, rolling = false }: { value: number; rolling?: boolean }) {
  return (
    <span class={rolling ? "die rolling" : "die"}>
      <Icon label={t("a die that shows {value}", { value })}>
        <DieFace value={value} />
      </Icon>
    </span>
  );
}
