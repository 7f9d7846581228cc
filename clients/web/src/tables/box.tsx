// A game type as the lobby presents it. A game's `box.js` is small, and loads no table.
import type { DescribeGameTypeResponse } from "@rapsheet/client";
import type { BoxModule } from "@rapsheet/client/table";
import { DieFace } from "../ui/Die.tsx";
import { addressOf, importModule } from "./modules.ts";

export type Box = Omit<BoxModule, "contract">;
export type BoxedType = DescribeGameTypeResponse & { box: Box };

/** The box is empty if the game has none, or if it fails. */
export async function withBox(type: DescribeGameTypeResponse): Promise<BoxedType> {
  if (!type.boxUrl) return { ...type, box: {} };
  try {
    const { blurb, cover, options, opponent } = await importModule<BoxModule>(type.boxUrl);
    const box = { blurb, options, opponent, cover: cover && addressOf(type.boxUrl, cover) };
    return { ...type, box };
  } catch (error) {
    console.error(`${type.boxUrl} has failed.`, error);
    return { ...type, box: {} };
  }
}

export function Cover({ box }: { box: Box }) {
  return (
    <svg class="cover" viewBox="0 0 480 170" aria-hidden="true">
      {box.cover ? (
        <image href={box.cover} width="480" height="170" preserveAspectRatio="xMidYMid slice" />
      ) : (
        <Dice />
      )}
    </svg>
  );
}

function Dice() {
  return (
    <>
      <rect width="480" height="170" fill="#3d6b62" />
      <g transform="translate(195 85) rotate(-14) scale(1.8)">
        <DieFace value={5} />
      </g>
      <g transform="translate(290 90) rotate(12) scale(1.8)">
        <DieFace value={2} />
      </g>
    </>
  );
}
