import { type Gang, TileKind } from "@rapsheet/client/duel";
import type { Frame, GameEvent } from "@rapsheet/client/table";
import type { ComponentChildren } from "preact";
import { t, tn } from "../../i18n/index.ts";
import { Die } from "../../ui/Die.tsx";
import { Icon } from "../../ui/svg.tsx";
import { Mat } from "../kit/Mat.tsx";
import { partyOf } from "./parties.ts";
import { Boss, Figure, Potion } from "./pieces.tsx";
import { TileFace } from "./Tile.tsx";

interface Props {
  game: Frame;
  acting: GameEvent | undefined;
  gang: Gang;
  seat: number;
}

export function GangMat({ game, acting, gang, seat }: Props) {
  const party = partyOf(seat);
  const holdings: [string, number, ComponentChildren][] = [
    [t("Henchmen in supply"), gang.supply, <Figure party={party} />],
    [t("Potions"), gang.potions, <Potion />],
    [t("Gambling kept"), gang.gambling, <TileFace kind={TileKind.GAMBLING} />],
    [t("Weapons kept"), gang.weapons, <TileFace kind={TileKind.WEAPONS} />],
    [t("Smuggling kept"), gang.smuggling, <TileFace kind={TileKind.SMUGGLING} />],
  ];
  return (
    <Mat
      game={game}
      acting={acting}
      seat={seat}
      piece={
        <Icon size={52} label={t("Boss on space {space}", { space: gang.space })}>
          <Boss party={party} />
        </Icon>
      }
      aside={
        <span class="score">
          <b key={gang.score} class="arriving">
            {gang.score}
          </b>
          <small>{tn("point", "points", gang.score)}</small>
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
          {t("Wanted level")} <b>{gang.wantedLevel}</b>
        </span>
        {gang.actionDice.map((value, index) => (
          <Die key={index} value={value} />
        ))}
      </p>
    </Mat>
  );
}
