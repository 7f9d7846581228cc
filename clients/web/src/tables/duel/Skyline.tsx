import { WIDTH } from "./layout.ts";

// A sky and a row of roofs for each district, drawn rightwards from its left edge.
const LOOKS = [
  ["#e7b98c", "v-14h16v-8h14v12h12v-30h4l26 8h-24v22h30l6 8h38l8-8h-16v-8h22v-12h16v16h18v-10h42"],
  [
    "#d9b3b9",
    "v-20l12-10 12 10v6h14v-14l8-18 8 18v12h20l10-10 10 10h16v-12h22v14h18l12-12 12 12h38",
  ],
  [
    "#b9c4c9",
    "v-16l16-10v10l16-10v10l16-10v14h14v-32h8v32h10v-26h8v22h30v-10h26v14h20v-26h8v22h40",
  ],
  ["#c9b7d6", "v-26h22v12h10v-22h20v16h14v8h18v-14l14-10 14 10v10h16v-18h24v20h16v-10h44"],
  ["#efcf86", "v-16h26v-8h22v8h24v-8h18a16 16 0 0 1 15-16v-7h2v7a16 16 0 0 1 15 16h18v8h24v-10h48"],
  ["#a9c9c4", "v-12h20v-18h16v-10h8v10h8v16h20a26 18 0 0 1 52 0h14v-22h20v14h14v8h40"],
  ["#c3cf9f", "v-12a12 12 0 0 1 24 0l10-22 10 22h16l14-12 14 12h12a14 14 0 0 1 28 0l9-26 9 26h66"],
  ["#e5b0a0", "v-18h18l10-10 10 10h12v6h16l8-12h30l8 12h12v-26l7-8 7 8v22h18l10-10 10 10h36"],
  ["#aebbd9", "v-22h18v-16h14v20h12v-10h18v14h16v-24h6v-8h4v8h6v20h20v-10h22v12h18v-18h58"],
] as const;

export const skyOf = (district: number) => LOOKS[district - 1]?.[0] ?? "#ccc";

export function Skyline({ district, ground }: { district: number; ground: number }) {
  const roofs = LOOKS[district - 1]?.[1] ?? "";
  return <path d={`M${-WIDTH / 2} ${ground}${roofs}H${WIDTH / 2}V${ground}z`} fill="#23262f38" />;
}
