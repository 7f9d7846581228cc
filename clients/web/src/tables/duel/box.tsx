import { ContentSchema, Party, TileKind } from "@rapsheet/client/duel";
import { t } from "../../i18n/index.ts";
import { DieFace } from "../../ui/Die.tsx";
import { at } from "../../ui/svg.tsx";
import { open } from "../any.ts";
import type { Box } from "../table.ts";
import { Figure, Potion } from "./pieces.tsx";
import { Skyline } from "./Skyline.tsx";
import { TileFace } from "./Tile.tsx";

export const box: Box = {
  Cover,
  blurb: t(
    "Two bosses, nine districts, thirteen dice. Take the city before your rival or the police.",
  ),
  rules(content) {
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
      t(
        "The blue dots on a tile are the police that it brings into its district when it is dealt.",
      ),
      t("Equal scores go to the lower wanted level of the last round, and are otherwise a draw."),
      t("Keys: Tab or the arrows to choose, Enter to play, Escape to go back."),
    ];
  },
};

function Cover() {
  return (
    <>
      <rect width="480" height="170" fill="#e7a877" />
      <circle cx="240" cy="78" r="58" fill="#f8dc9a" />
      {[4, 5, 9].map((district, index) => (
        <g key={district} transform={`translate(${240 + (index - 1) * 212} 125) scale(1 1.3)`}>
          <Skyline district={district} />
        </g>
      ))}
      <path d="M0 125h480v45h-480z" fill="#3a3547" />
      <g transform={at({ x: 78, y: 100 }, 3.2)}>
        <Figure party={Party.SEAT_0} />
      </g>
      <g transform={at({ x: 402, y: 100 }, 3.2)}>
        <Figure party={Party.SEAT_1} />
      </g>
      <g transform={at({ x: 240, y: 125 }, 1.2)}>
        <TileFace kind={TileKind.LOOT} value={4} />
      </g>
      <g transform={`${at({ x: 180, y: 138 }, 0.95)} rotate(-12)`}>
        <DieFace value={5} />
      </g>
      <g transform={at({ x: 298, y: 135 }, 1.15)}>
        <Potion />
      </g>
    </>
  );
}
