import { type Tile, TileKind } from "@rapsheet/client/duel";
import { t, tn } from "../../i18n/index.ts";
import { INK, Inked, PAPER } from "../../ui/svg.tsx";

const spade = (
  <path d="M0-16q15 12 15 19a7 7 0 0 1-13 3l3 9h-10l3-9a7 7 0 0 1-13-3q0-7 15-19z" fill={INK} />
);
const pistol = (
  <path
    d="M-15-10h32v8h-14l-1 7h-8l-2 10h-9l4-17zM-4-2v4h3l1-4z"
    fill="#4a5160"
    fill-rule="evenodd"
  />
);
const crate = (
  <>
    <path d="M-14-13h28v27h-28z" fill="#c9904e" />
    <path d="M-10-9h20v19h-20zM-10-9l20 19M10-9l-20 19" fill="#a97038" />
  </>
);
const sack = (
  <path d="M-5-10l-4-8 9 2 9-2-4 8q13 7 13 19 0 9-18 9t-18-9q0-12 13-19zh10" fill="#fff1bd" />
);

const LOOKS = {
  [TileKind.UNSPECIFIED]: { name: "", art: null, fill: PAPER },
  [TileKind.GAMBLING]: { name: t("Gambling"), art: spade, fill: "#f2b3b8" },
  [TileKind.WEAPONS]: { name: t("Weapons"), art: pistol, fill: "#c3d2df" },
  [TileKind.SMUGGLING]: { name: t("Smuggling"), art: crate, fill: "#b9dba6" },
  [TileKind.LOOT]: { name: t("Loot"), art: sack, fill: "#eebb3f" },
};

export function nameTile({ kind, value, police }: Tile) {
  const tile = value ? t("Loot worth {value}", { value }) : LOOKS[kind].name;
  return police ? tn("{tile} ({count} police)", "{tile} ({count} police)", police, { tile }) : tile;
}

/** Fits a square of 48 around the origin. A blue dot stands for each policeman that it brings. */
export function TileFace({ kind, value = 0, police = 0 }: Pick<Tile, "kind"> & Partial<Tile>) {
  const { art, fill } = LOOKS[kind];
  return (
    <Inked paint={fill}>
      <rect x="-22" y="-20" width="44" height="43" rx="6" fill="#8c7b57" />
      <rect x="-22" y="-23" width="44" height="43" rx="6" />
      <g transform="translate(0 -1.5) scale(.95)">{art}</g>
      {value > 0 && (
        <text y="4.5" font-size="19" fill={INK}>
          {value}
        </text>
      )}
      {Array.from({ length: police }, (_, index) => (
        <circle
          key={index}
          class="police-dot"
          cx={(index - (police - 1) / 2) * Math.min(10, 40 / police)}
          cy="20"
          r="4"
          fill="#2a62c4"
          stroke={PAPER}
        />
      ))}
    </Inked>
  );
}
