import { equals } from "@bufbuild/protobuf";
import * as pb from "@rapsheet/client/duel";
import { animation, BEAT, GLANCE, PAUSE } from "../animation.ts";
import { cases } from "../any.ts";
import { countOf, partyOf, seatOf } from "./parties.ts";

const { on } = cases<pb.View, number>();

function add(view: pb.View, number: number, party: pb.Party, count: number) {
  const district = view.districts[number - 1];
  if (!district) return GLANCE;
  const total = countOf(district, party) + count;
  if (party === pb.Party.POLICE) district.police = total;
  else district.henchmen[seatOf(party)] = total;
  return BEAT;
}

function without<T>(items: T[], matches: (item: T) => boolean) {
  const first = items.findIndex(matches);
  return items.filter((_, index) => index !== first);
}

function pickDie(view: pb.View, seat: number, value: number, fields: Partial<pb.Gang>) {
  view.seat = seat;
  view.dice = without(view.dice, (die) => die === value);
  Object.assign(view.gangs[seat] ?? {}, fields);
  return BEAT;
}

function takeTiles(view: pb.View, number: number, ...tiles: (pb.Tile | undefined)[]) {
  const district = view.districts[number - 1];
  for (const tile of tiles) {
    if (!district || !tile) continue;
    district.tiles = without(district.tiles, (each) => equals(pb.TileSchema, each, tile));
  }
  return BEAT;
}

function rollDice(view: pb.View, dice: number[]) {
  view.dice = dice.toSorted();
  return PAUSE;
}

export const animate = animation(pb.ViewSchema, [
  on(pb.RoundStartedSchema, ({ round }, view) => {
    Object.assign(view, { round, district: 0, turnsPlayed: 0, phase: pb.Phase.DEALING });
    for (const gang of view.gangs) Object.assign(gang, { actionDice: [], wantedLevel: 0 });
    return BEAT;
  }),
  on(pb.TilesDealtSchema, ({ tiles, districts }, view) => {
    for (const [index, tile] of tiles.entries()) {
      const number = districts[index] ?? 0;
      view.districts[number - 1]?.tiles.push(tile);
      add(view, number, pb.Party.POLICE, tile.police);
    }
    return PAUSE;
  }),
  on(pb.DiceRolledSchema, ({ rolled }, view) => rollDice(view, rolled)),
  on(pb.DiceRerolledSchema, ({ value, rolled }, view) =>
    rollDice(view, [...view.dice.filter((die) => value && die !== value), ...rolled]),
  ),
  on(pb.MovementDiePickedSchema, ({ seat, value, space }, view) => {
    pickDie(view, seat, value, { space });
    return 1.5 * BEAT;
  }),
  on(pb.HenchmenPlacedSchema, ({ seat, districts, counts }, view) => {
    for (const [i, number] of districts.entries()) add(view, number, partyOf(seat), counts[i] ?? 0);
    return 1.5 * BEAT;
  }),
  on(pb.ActionDiePickedSchema, ({ seat, value, wantedLevel }, view) => {
    view.gangs[seat]?.actionDice.push(value);
    return pickDie(view, seat, value, { wantedLevel });
  }),
  on(pb.PolicemanAddedSchema, (event, view) => add(view, event.district, pb.Party.POLICE, 1)),
  on(pb.HenchmanMovedSchema, ({ seat, fromDistrict, toDistrict }, view) => {
    add(view, fromDistrict, partyOf(seat), -1);
    return add(view, toDistrict, partyOf(seat), 1);
  }),
  on(pb.PieceRemovedSchema, ({ district, party }, view) => add(view, district, party, -1)),
  on(pb.HenchmenAddedSchema, ({ seat, district, otherDistrict }, view) => {
    add(view, district, partyOf(seat), 1);
    return add(view, otherDistrict, partyOf(seat), 1);
  }),
  on(pb.PotionDrunkSchema, () => PAUSE),
  on(pb.ShadowMovedSchema, ({ space }, view) => {
    view.shadowSpace = space;
    return PAUSE;
  }),
  on(pb.ShadowActedSchema, ({ pieces }, view) => {
    for (const { district, party, change } of pieces) add(view, district, party, change);
    return PAUSE;
  }),
  on(pb.ReinforcedSchema, ({ district, party, count }, view) => add(view, district, party, count)),
  on(pb.DistrictTiedSchema, ({ district }, view) => {
    view.district = district;
    return BEAT;
  }),
  on(pb.DistrictSettledSchema, ({ district }, view) => {
    // The pieces stay while their district is highlighted, to show why it went as it did.
    view.district = district;
    return PAUSE;
  }),
  on(pb.TileTakenSchema, ({ district, tile }, view) => {
    Object.assign(view.districts[district - 1] ?? {}, {
      henchmen: [0, 0],
      police: 0,
      potion: false,
    });
    return takeTiles(view, district, tile);
  }),
  on(pb.TilesDiscardedSchema, ({ district, tiles }, view) => takeTiles(view, district, ...tiles)),
  on(pb.PointsScoredSchema, ({ seat, score }, view) => {
    Object.assign(view.gangs[seat] ?? {}, { score });
    return GLANCE;
  }),
  on(pb.BusinessScoredSchema, ({ seat = 0, points }, view) => {
    const gang = view.gangs[seat];
    if (gang) gang.score += points;
    return PAUSE;
  }),
]);
