import { t } from "../../i18n/index.ts";
import { WIDTH } from "./layout.ts";

/** By district. The roofs are drawn rightwards, from the ground at its left edge. */
const LOOKS = [
  {
    name: t("Docks"),
    sky: "#eeb987",
    roofs:
      "v-20h12v-46h4l34 8v3h-4v12h-2v-12h-26v39h40v-12h30v-14h40v14h34v-22h8v-18h8v18h14v20h20",
  },
  {
    name: t("Old Town"),
    sky: "#e2aeb6",
    roofs:
      "v-36l13-14 13 14v8h10v-16l12-12 12 12v14h36l12-12 12 12h30v-14l12-12 12 12v-6l10-28 10 28v20h18",
  },
  {
    name: t("Foundry"),
    sky: "#b5c3cb",
    roofs: "v-26l16-14v14l16-14v14l16-14v14h30v-14h60v14h26v-34h9v34h8v-42h9v36h22",
  },
  {
    name: t("Casinos"),
    sky: "#c7aedd",
    roofs: "v-44h8v-10h14v10h10v16h8v-22h24v18h70v-12h20v10h18v-22l8-6v-12h2v12l8 6v22h22",
  },
  {
    name: t("Town Hall"),
    sky: "#f2cf79",
    roofs: "v-34h6v-22l8-10 8 10v22h52v-22h12a20 20 0 0 1 40 0h12v22h52v-22l8-10 8 10v22h6",
  },
  {
    name: t("Station"),
    sky: "#9fcac3",
    roofs: "v-22h10v-34l11-12 11 12v30h20a54 34 0 0 1 108 0h14v-18h24v16h14",
  },
  {
    name: t("Park"),
    sky: "#bdd08f",
    roofs: "v-24a14 18 0 0 1 24-12l12-30 14 44h90a16 18 0 1 1 30-6l14-38 14 40a8 10 0 0 1 14 0",
  },
  {
    name: t("Market"),
    sky: "#eda994",
    roofs: "v-26l8-14h22l8 14h14v-14l54-20 54 20v14h14v-26l9-14 9 14v20h20",
  },
  {
    name: t("Uptown"),
    sky: "#a5b7e0",
    roofs: "v-40h12v-24h20v30h10v-18h24v14h70v-16h22v20h12v-24h7v-12h4v12h7v22h24",
  },
] as const;

export const lookOf = (district: number) => LOOKS[district - 1] ?? LOOKS[0];

/** Stands on the origin. */
export function Skyline({ district }: { district: number }) {
  return <path d={`M${-WIDTH / 2} 0${lookOf(district).roofs}H${WIDTH / 2}V0z`} fill="#2b283866" />;
}
