import { Party, TileKind } from "@rapsheet/client/duel";
import { DieFace } from "../../ui/Die.tsx";
import { at } from "../../ui/svg.tsx";
import type { Box } from "../table.ts";
import { Figure, Potion } from "./pieces.tsx";
import { Skyline } from "./Skyline.tsx";
import { TileFace } from "./Tile.tsx";

export const box: Box = {
  Cover,
  blurb:
    "Two bosses, nine districts, thirteen dice. Take the city before your rival or the police.",
  rules: [
    "Score the most points in three rounds. In each round you have three turns, and in each turn you pick two dice.",
    "The first die moves your boss, who places 3, 2 and 1 henchmen in the line ahead. The second is your action, and adds to your wanted level.",
    "The last die moves the Shadow. Then the less wanted player may reinforce.",
    "In each district, first place (police included) chooses a tile and second place takes another. On a tie for first, everything stays. A dark count marks the party with the most pieces.",
    "Loot scores its value. Cash a business tile for 1, or keep it: keeping the most of a business earns a bonus, doubled for a monopoly.",
    "Keys: Tab or the arrows to choose, Enter to play, Escape to go back.",
  ],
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
