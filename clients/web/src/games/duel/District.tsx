import * as pb from "@rapsheet/client/duel";
import type { TableSeat } from "@rapsheet/client/table";
import { t, tn } from "../../i18n/index.ts";
import { at, INK, PAPER } from "../../ui/svg.tsx";
import type { Picker } from "../kit/picker.ts";
import { isPrepared } from "./effects.ts";
import { HEIGHT, WIDTH } from "./layout.ts";
import { ids } from "./moves.ts";
import { countOf, PARTIES, seatOf } from "./parties.ts";
import { Figure, Potion, ShadowPawn } from "./pieces.tsx";
import { lookOf, Skyline } from "./Skyline.tsx";
import type { Settlement } from "./settlement.ts";
import { nameTile, TileFace } from "./Tile.tsx";

interface Props {
  district: pb.District;
  view: pb.View;
  seats: TableSeat[];
  picker: Picker;
  settlement?: Settlement;
}

const CARD = { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 10 };
const GROUND = 18;
const PITCH = 68;
const MEDALS = ["#f5c542", "#d5d9e6", "#dba273"];

/** Its centre is the origin. */
export function District(props: Props) {
  const { seats, picker, settlement } = props;
  const district = settlement ? asRanked(props.district, settlement) : props.district;
  const { number, tiles } = district;
  const contents = [
    ...PARTIES.map((party) => namePieces(district, party, seats)),
    ...tiles.map(nameTile),
    ...(district.potion ? [t("a potion")] : []),
  ];
  const label = t("District {number}: {contents}", { number, contents: contents.join(", ") });
  const whole = picker.offers(ids.closeUp(number)) ? ids.closeUp(number) : ids.district(number);
  return (
    <g class="district">
      <title>{label}</title>
      <rect {...CARD} fill={lookOf(number).sky} />
      <g transform={at({ x: 0, y: GROUND })}>
        <Skyline district={number} />
      </g>
      <path
        d={`M${CARD.x} ${GROUND}h${WIDTH}V${-CARD.y - 10}q0 10-10 10H${CARD.x + 10}q-10 0-10-10z`}
        fill={PAPER}
      />
      <Signboard {...props} />
      {tiles.map((tile, index) => (
        <g
          key={index}
          transform={at({ x: (index - (tiles.length - 1) / 2) * PITCH, y: -23 }, 1.16)}
          {...picker.target(
            ids.tile(number, index),
            t("{thing} in district {number}", { thing: nameTile(tile), number }),
          )}
        >
          <rect class="ring marked" x="-26" y="-28" width="52" height="56" rx="9" />
          <TileFace {...tile} />
        </g>
      ))}
      {PARTIES.map((party) => (
        <Pieces key={party} {...props} district={district} party={party} />
      ))}
      <g class="whole" {...picker.target(whole, label)}>
        <rect class="ring" {...CARD} />
      </g>
    </g>
  );
}

const asRanked = (district: pb.District, { pieces }: Settlement): pb.District => ({
  ...district,
  henchmen: pieces.slice(0, 2),
  police: pieces[2] ?? 0,
});

/** The top line: the number, the name or a Shadow's note, and what else lies here. */
function Signboard({ district: { number, potion }, view, settlement }: Props) {
  const lair = isPrepared(view) && view.lair === number;
  const note = noteOn(number, view, settlement);
  const y = CARD.y + 19;
  return (
    <>
      <text x={CARD.x + 9} y={y} font-size="26" class="signboard" fill={INK}>
        {number}
      </text>
      <text
        x={CARD.x + 32}
        y={y}
        font-size="17"
        class={note ? "signboard note" : "signboard"}
        fill={INK}
      >
        {note ?? lookOf(number).name}
      </text>
      {potion && (
        <g transform={at({ x: -CARD.x - 18, y }, 0.72)}>
          <Potion />
        </g>
      )}
      {lair && (
        <g class="shadow-pawn" transform={at({ x: -CARD.x - (potion ? 48 : 20), y }, 0.66)}>
          <ShadowPawn />
        </g>
      )}
    </>
  );
}

function noteOn(number: number, view: pb.View, settlement?: Settlement) {
  if (number === view.reversedDistrict) return t("Fewest win!");
  if (number === view.lair && view.lairPrize)
    return t("Prize: {points}", { points: view.lairPrize });
  const tied = settlement?.ranking.length === 0 && settlement.pieces.some(Boolean);
  return tied ? t("Tied") : undefined;
}

function Pieces({ district, party, view, seats, picker, settlement }: Props & { party: pb.Party }) {
  const { number } = district;
  const count = countOf(district, party);
  const rivals = PARTIES.filter((each) => each !== party).map((each) => countOf(district, each));
  const reversed = number === view.reversedDistrict;
  const leads = rivals.every((rival) => !rival || (reversed ? count < rival : count > rival));
  const place = settlement?.ranking.indexOf(party) ?? -1;
  const thing = namePieces(district, party, seats);
  return (
    <g
      transform={at({ x: (PARTIES.indexOf(party) - 1) * PITCH, y: 55 })}
      {...picker.target(
        ids.pieces(number, party),
        t("{thing} in district {number}", { thing, number }),
      )}
    >
      <rect class="ring marked" x="-30" y="-32" width="60" height="64" rx="9" />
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
          <g stroke={INK} stroke-width="1.5" transform="translate(15 15)">
            <circle r="15" fill={leads ? INK : PAPER} />
            <text y="1.5" font-size="21" fill={leads ? PAPER : INK}>
              {count}
            </text>
          </g>
        )}
      </g>
      {place >= 0 && (
        <g class="medal inked" transform="translate(15 -22)">
          <rect x="-16" y="-10" width="32" height="20" rx="6" fill={MEDALS[place]} />
          <text y="1" font-size="14" fill={INK}>
            {[t("1st"), t("2nd"), t("3rd")][place]}
          </text>
        </g>
      )}
    </g>
  );
}

function namePieces(district: pb.District, party: pb.Party, seats: TableSeat[]) {
  const count = countOf(district, party);
  if (party === pb.Party.POLICE) return tn("{count} policeman", "{count} police", count);
  const name = seats[seatOf(party)]?.name ?? "";
  return tn("{count} henchman of {name}", "{count} henchmen of {name}", count, { name });
}
