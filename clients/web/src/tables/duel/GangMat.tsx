import type { Game } from "@rapsheet/client";
import { type Gang, TileKind } from "@rapsheet/client/duel";
import type { ComponentChildren } from "preact";
import { Die } from "../../ui/Die.tsx";
import { Icon } from "../../ui/svg.tsx";
import { Mat } from "../Mat.tsx";
import { partyOf } from "./parties.ts";
import { Boss, Figure, Potion } from "./pieces.tsx";
import { TileFace } from "./Tile.tsx";

export function GangMat({ game, gang, seat }: { game: Game; gang: Gang; seat: number }) {
  const party = partyOf(seat);
  const holdings: [string, number, ComponentChildren][] = [
    ["Henchmen in supply", gang.supply, <Figure party={party} />],
    ["Potions", gang.potions, <Potion />],
    ["Gambling kept", gang.gambling, <TileFace kind={TileKind.GAMBLING} />],
    ["Weapons kept", gang.weapons, <TileFace kind={TileKind.WEAPONS} />],
    ["Smuggling kept", gang.smuggling, <TileFace kind={TileKind.SMUGGLING} />],
  ];
  return (
    <Mat
      game={game}
      seat={seat}
      piece={
        <Icon size={52} label={`Boss on space ${gang.space}`}>
          <Boss party={party} />
        </Icon>
      }
      aside={
        <span class="score">
          <b key={gang.score} class="arriving">
            {gang.score}
          </b>
          <small>{gang.score === 1 ? "point" : "points"}</small>
        </span>
      }
    >
      <ul class="holdings">
        {holdings.map(([label, count, art]) => (
          <li key={label} title={label}>
            <Icon label={label}>{art}</Icon>
            {count}
          </li>
        ))}
      </ul>
      <p class="wanted">
        <span>
          Wanted level <b>{gang.wantedLevel}</b>
        </span>
        {gang.actionDice.map((value, index) => (
          <Die key={index} value={value} />
        ))}
      </p>
    </Mat>
  );
}
