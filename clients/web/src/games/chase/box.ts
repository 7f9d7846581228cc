import type { BoxModule } from "@rapsheet/client/table";
import { t } from "../../i18n/index.ts";

export const contract = 1;
export const cover = "cover.svg";
export const blurb = t(
  "Race your police car through the city, follow the clues, and be the one to arrest Ede.",
);
export const options: BoxModule["options"] = {
  max_rounds: {
    label: t("Max rounds"),
    hint: t("Ede escapes if nobody has caught him after this many rounds."),
    most: 1000,
  },
};
