import { ContentSchema } from "@rapsheet/client/duel";
import { t } from "../../i18n/index.ts";
import { open } from "../kit/messages.ts";
import type { Table } from "../kit/table.tsx";

export const rules: Table["rules"] = (content) => {
  const { bonus } = open(content, ContentSchema);
  return [
    t(
      "Score the most points in three rounds. In each round you have three turns, and in each turn you pick two dice.",
    ),
    t(
      "The first die moves your boss, who places 3, 2 and 1 henchmen in the line ahead. The second is your action, and adds to your wanted level.",
    ),
    t(
      "Once a turn, before either die, you may drink a potion; one that changes the placing, only before the first. You begin with one, and the corners and the centre hold one each for their winner. Unused potions score nothing.",
    ),
    t(
      "The last die moves the Shadow, which then acts. Then the less wanted player may add a henchman or two police; on equal levels, nobody does.",
    ),
    t(
      "In each district, first place (police included) chooses a tile and second place takes another. In the centre, third place takes the third. Then the district is cleared. A dark count marks who leads.",
    ),
    t(
      "On a tie for first, everything stays for the next round. On a tie for second, only first place takes a tile.",
    ),
    t(
      "Loot scores its value. Cash a business tile for 1 point, or keep it: at the end, whoever kept more of a business scores {bonus}, or {double} if the rival kept none. Equal numbers score nothing.",
      { bonus, double: 2 * bonus },
    ),
    t("The blue dots on a tile are the police that it brings into its district when it is dealt."),
    t("Equal scores go to the lower wanted level of the last round, and are otherwise a draw."),
    t("Keys: Tab or the arrows to choose, Enter to play, Escape to go back."),
  ];
};
