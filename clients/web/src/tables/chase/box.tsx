import { Building, Colour } from "@rapsheet/client/chase";
import { t } from "../../i18n/index.ts";
import { at } from "../../ui/svg.tsx";
import type { Box } from "../table.ts";
import { Headquarters, SceneBuilding } from "./buildings.tsx";
import { Barrier, Car, Ede, Van } from "./pieces.tsx";

export const box: Box = {
  Cover,
  blurb: t(
    "Race your police car through the city, follow the clues, and be the one to arrest Ede.",
  ),
  rules: () => [
    t(
      "Be the first to arrest Ede. On your turn the die is rolled, and you drive exactly that far. You may pass other cars, but not stop on one.",
    ),
    t(
      "Stop at HQ to learn his kind of building, and at Paule to learn the colour of his van. Together they name his scene. Each new clue moves him, up to 25 times.",
    ),
    t(
      "Stop on his scene and block one of six escape routes, plus one for each reinforcement. If the die shows a blocked route, you win. If not, you drive away by that roll.",
    ),
    t(
      "Stop on a newspaper to draw a card, or on roadworks to put up a barrier that no car can pass. Arrows mark one-way streets.",
    ),
    t(
      "To play a fingerprint or a blue light, click it before you choose a space. Both lengthen your move, and a blue light must take you to a scene.",
    ),
    t(
      "A pub card foils a rival's arrest. Everyone who holds any card is asked, so that nobody learns who has one.",
    ),
    t("If the last round ends without an arrest, Ede escapes and nobody wins."),
    t("Keys: Tab or the arrows to choose, Enter to play, Escape to go back."),
  ],
};

const SKYLINE: [Building, Colour][] = [
  [Building.FACTORY, Colour.GREEN],
  [Building.CHURCH, Colour.WHITE],
  [Building.BANK, Colour.RED],
  [Building.MUSEUM, Colour.YELLOW],
  [Building.VILLA, Colour.BLUE],
];

function Cover() {
  return (
    <>
      <rect width="480" height="170" fill="#b5dbe3" />
      <path d="M0 70q70-45 150-12t170-14 160 16v60h-480z" fill="#bfd29a" />
      <g transform={at({ x: 42, y: 70 }, 1.5)}>
        <Headquarters />
      </g>
      {SKYLINE.map(([building, colour], index) => (
        <g key={building} transform={at({ x: 122 + 79 * index, y: 70 }, 1.5)}>
          <SceneBuilding building={building} colour={colour} />
        </g>
      ))}
      <path d="M0 101h480v10h-480z" fill="#efe6cd" />
      <path d="M0 110h480v60h-480z" fill="#565c69" />
      <path d="M0 142h480" stroke="#efe6cd" stroke-width="3" stroke-dasharray="22 18" />
      {[1, 0].map((seat) => (
        <g
          key={seat}
          class={`seat-${seat}`}
          transform={at({ x: 175 - 110 * seat, y: 132 - 8 * seat }, 1.8)}
        >
          <Car seat={seat} />
        </g>
      ))}
      <g transform={at({ x: 325, y: 92 }, 1.1)}>
        <Ede />
      </g>
      <g transform={at({ x: 330, y: 130 }, 1.9)}>
        <Van colour={Colour.RED} />
      </g>
      <g transform={at({ x: 435, y: 136 }, 1.4)}>
        <Barrier />
      </g>
    </>
  );
}
