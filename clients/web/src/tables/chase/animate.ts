import * as pb from "@rapsheet/client/chase";
import { animation, BEAT, PAUSE } from "../animation.ts";
import { cases } from "../any.ts";

export const MILLIS_A_SPACE = 130;

const { on } = cases<pb.View, number>();

function park(view: pb.View, seat: number, space = "") {
  const player = view.players[seat];
  if (player) player.space = space;
}

function drive({ seat, route }: pb.CarDriven | pb.CarBackedOut, view: pb.View) {
  park(view, seat, route.at(-1));
  return (route.length + 1) * MILLIS_A_SPACE;
}

/** For an event that only sets fields of the view. */
function show(view: pb.View, fields: Partial<pb.View>, millis: number) {
  Object.assign(view, fields);
  return millis;
}

export const animate = animation(pb.ViewSchema, [
  on(pb.DieRolledSchema, ({ seat, rolled }, view) =>
    show(view, { turn: seat, roll: rolled[0] ?? 0, routes: [], decision: pb.Decision.DRIVE }, BEAT),
  ),
  on(pb.CarDrivenSchema, drive),
  on(pb.CarBackedOutSchema, drive),
  on(pb.CarDispatchedSchema, ({ seat, destination }, view) => {
    park(view, seat, destination);
    return PAUSE;
  }),
  on(pb.BuildingTurnedUpSchema, ({ building }, view) => show(view, { building }, BEAT)),
  on(pb.VanTurnedUpSchema, ({ van }, view) => show(view, { van }, BEAT)),
  on(pb.EdeAppearedSchema, ({ scene }, view) => show(view, { scene }, PAUSE)),
  on(pb.SceneChangedSchema, ({ scene, changesLeft }, view) =>
    show(view, { scene, changesLeft }, PAUSE),
  ),
  on(pb.NewsDrawnSchema, () => PAUSE),
  on(pb.BarrierPlacedSchema, ({ space }, view) =>
    show(view, { barriers: [...view.barriers, space] }, BEAT),
  ),
  on(pb.BarrierRemovedSchema, ({ space }, view) =>
    show(view, { barriers: view.barriers.filter((each) => each !== space) }, BEAT),
  ),
  on(pb.EdeCorneredSchema, ({ seat }, view) =>
    show(view, { turn: seat, routes: [], decision: pb.Decision.ANNOUNCE_ARREST }, BEAT),
  ),
  on(pb.ArrestAnnouncedSchema, ({ routes }, view) => show(view, { routes }, PAUSE)),
  on(pb.PubPlayedSchema, ({ seat }, view) =>
    show(view, { pubOwner: seat, decision: pb.Decision.DRIVE_AWAY }, PAUSE),
  ),
  on(pb.ArrestRolledSchema, ({ rolled }, view) =>
    show(view, { roll: rolled[0] ?? 0, decision: pb.Decision.DRIVE_AWAY }, 2 * PAUSE),
  ),
  on(pb.EdeReturnedSchema, ({ scene }, view) => {
    delete view.pubOwner;
    return show(view, { scene }, BEAT);
  }),
]);
