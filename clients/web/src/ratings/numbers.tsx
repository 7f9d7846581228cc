import type { Rating, RatingChange } from "@rapsheet/client";
import { language, t } from "../i18n/index.ts";

/** Says how many games and opponents a rating needs to be listed. The server enforces it. */
export const listedAfter = t("A place in the list takes 10 rated games against 5 opponents.");

const tenths = (rating?: Rating) => Math.round(10 * (rating?.ordinal ?? 0));

export const inFigures = (number: number, digits = 1) =>
  number
    .toLocaleString(language, { minimumFractionDigits: digits, signDisplay: "negative" })
    .replace("-", "−");

export const shown = (rating?: Rating) => inFigures(tenths(rating) / 10);

/** The difference of the two rounded ratings, so that the numbers on the page add up. */
export function Gain({ change: { before, after } }: { change: RatingChange }) {
  const gain = (tenths(after) - tenths(before)) / 10;
  return (
    <b class={gain < 0 ? "gain down" : "gain"}>
      {gain > 0 ? "+" : gain < 0 ? "" : "±"}
      {inFigures(gain)}
    </b>
  );
}
