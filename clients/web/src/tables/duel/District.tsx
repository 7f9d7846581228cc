import type { Seat } from "@rapsheet/client";
import * as pb from "@rapsheet/client/duel";
import type { Picker } from "../../play/picker.ts";
import { at, INK, PAPER } from "../../ui/svg.tsx";
import { counted, nameOf } from "../../ui/words.ts";
import { centreOf, HEIGHT, WIDTH } from "./layout.ts";
import { ids } from "./moves.ts";
import { countOf, PARTIES, seatOf } from "./parties.ts";
import { Figure, Potion, ShadowPawn } from "./pieces.tsx";
import { lookOf, Skyline } from "./Skyline.tsx";
import { nameTile, TileFace } from "./Tile.tsx";

interface Props {
  district: pb.District;
  view: pb.View;
  seats: Seat[];
  picker: Picker;
}

const CARD = { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 10 };
const GROUND = 18;

export function District(props: Props) {
  const { district, view, seats, picker } = props;
  const { number, tiles } = district;
  const contents = [
    ...PARTIES.map((party) => namePieces(district, party, seats)),
    ...tiles.map(nameTile),
    ...(district.potion ? ["a potion"] : []),
  ];
  const label = `District ${number}: ${contents.join(", ")}`;
  const dimmed = view.district > 0 && view.district !== number;
  return (
    <g class={dimmed ? "district dimmed" : "district"} transform={at(centreOf(number))}>
      <title>{label}</title>
      <rect {...CARD} fill={lookOf(number).sky} />
      <g transform={at({ x: 0, y: GROUND })}>
        <Skyline district={number} />
      </g>
      <path
        d={`M${CARD.x} ${GROUND}h${WIDTH}V${-CARD.y - 10}q0 10-10 10H${CARD.x + 10}q-10 0-10-10z`}
        fill={PAPER}
      />
      <text x={CARD.x + 10} y={CARD.y + 19} font-size="24" class="signboard" fill={INK}>
        {number}
        <tspan dx="7" font-size="15">
          {noteOn(number, view) ?? lookOf(number).name}
        </tspan>
      </text>
      <Markers {...props} />
      {tiles.map((tile, index) => (
        <g
          key={index}
          transform={at({ x: (index - (tiles.length - 1) / 2) * 64, y: -25 }, 1.22)}
          {...picker.target(ids.tile(number, tile), `${nameTile(tile)} in district ${number}`)}
        >
          <rect class="ring marked" x="-26" y="-28" width="52" height="56" rx="9" />
          <TileFace {...tile} />
        </g>
      ))}
      {PARTIES.map((party) => (
        <Pieces key={party} {...props} party={party} />
      ))}
      <g class="whole" {...picker.target(ids.district(number), label)}>
        <rect class="ring" {...CARD} />
      </g>
    </g>
  );
}

function noteOn(number: number, { reversedDistrict, lair, lairPrize }: pb.View) {
  if (number === reversedDistrict) return "Fewest win here!";
  return number === lair && lairPrize ? `Prize: ${lairPrize}` : undefined;
}

function Markers({ district: { number, potion }, view }: Props) {
  return (
    <>
      {potion && (
        <g transform={at({ x: -CARD.x - 20, y: CARD.y + 20 }, 0.72)}>
          <Potion />
        </g>
      )}
      {view.lair === number && (
        <g transform={at({ x: -CARD.x - 54, y: CARD.y + 19 }, 0.68)}>
          <ShadowPawn />
        </g>
      )}
    </>
  );
}

function Pieces({ district, party, seats, picker }: Props & { party: pb.Party }) {
  const count = countOf(district, party);
  const most = PARTIES.every((other) => other === party || countOf(district, other) < count);
  const label = `${namePieces(district, party, seats)} in district ${district.number}`;
  return (
    <g
      transform={at({ x: (PARTIES.indexOf(party) - 1) * 68, y: 55 })}
      {...picker.target(ids.pieces(district.number, party), label)}
    >
      <rect class="ring marked" x="-31" y="-32" width="62" height="64" rx="9" />
      <g key={count} class={count ? "arriving" : "absent"}>
        {count > 1 && (
          <g transform="translate(-14 -4) scale(.85)">
            <Figure party={party} />
          </g>
        )}
        <g transform={count ? "translate(-5 0) scale(1.05)" : "scale(.8)"}>
          <Figure party={party} />
        </g>
        {count > 0 && (
          <>
            <circle
              cx="16"
              cy="14"
              r="14"
              fill={most ? INK : PAPER}
              stroke={INK}
              stroke-width="1.5"
            />
            <text x="16" y="15" font-size="19" fill={most ? PAPER : INK}>
              {count}
            </text>
          </>
        )}
      </g>
    </g>
  );
}

function namePieces(district: pb.District, party: pb.Party, seats: Seat[]) {
  const count = countOf(district, party);
  return party === pb.Party.POLICE
    ? counted(count, "policeman", "police")
    : `${counted(count, "henchman", "henchmen")} of ${nameOf(seats, seatOf(party))}`;
}
