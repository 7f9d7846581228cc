import * as pb from "@rapsheet/client/chase";
import type { Way } from "@rapsheet/client/table";
import { t } from "../../i18n/index.ts";
import { cases, open } from "../kit/messages.ts";
import type { Table } from "../kit/table.tsx";

export const ids = {
  space: (id: string) => `space ${id}`,
  card: (kind: pb.CardKind, steps = 0) => `card ${kind} ${steps}`,
  route: (number: number) => `route ${number}`,
};

const { on, match } = cases<undefined, Way[]>();

const drive = ({ card, destination }: pb.Drive | pb.BackOut): Way[] => [
  { clicks: [...(card ? [ids.card(card.kind, card.steps)] : []), ids.space(destination)] },
];

const WAYS = [
  on(pb.DriveSchema, drive),
  on(pb.BackOutSchema, drive),
  on(pb.PlaceBarrierSchema, ({ space }) => [{ clicks: [ids.space(space)] }]),
  on(pb.RemoveBarrierSchema, ({ space }) => [{ clicks: [ids.space(space)] }]),
  on(pb.AnnounceArrestSchema, ({ routes }) => [{ clicks: routes.map(ids.route), anyOrder: true }]),
  on(pb.PlayPubSchema, () => [{ clicks: [] }, { clicks: [ids.card(pb.CardKind.PUB)] }]),
];

export const ways: Table["ways"] = (move) => match(WAYS, move, undefined) ?? [{ clicks: [] }];

export const ask: Table["ask"] = ({ view, picked, legalMoves: moves }) => {
  const { decision, roll, turn } = open(view, pb.ViewSchema);
  const withCard = picked.length > 0 && t("Choose where the card takes you.");
  if (!withCard && moves.some((move) => move.type === pb.StaySchema.name)) {
    return moves.length > 1
      ? { text: t("Your car is blocked. Play a card, or stay.") }
      : { text: t("Your car is blocked, and has to stay.") };
  }
  switch (decision) {
    case pb.Decision.DRIVE:
      return { text: withCard || t("You rolled a {roll}. Drive to a ringed space.", { roll }) };
    case pb.Decision.DRIVE_AWAY:
      return { text: t("No arrest this time. Drive away by {roll}.", { roll }) };
    case pb.Decision.BACK_OUT:
      return { text: withCard || t("A barrier blocks this one-way street. Back out.") };
    case pb.Decision.MAY_PLACE_BARRIER:
      return moves.length > 1
        ? { text: t("Roadworks: you may put a barrier on a ringed space.") }
        : { text: t("Roadworks, but no barrier can be placed.") };
    case pb.Decision.PLACE_BARRIER:
      return { text: t("Put the barrier on a ringed space.") };
    case pb.Decision.MOVE_BARRIER:
      return { text: t("Pick up a barrier, to move it.") };
    case pb.Decision.REMOVE_BARRIER:
      return { text: t("Choose a barrier to remove.") };
    case pb.Decision.ANNOUNCE_ARREST:
      return picked.length
        ? { text: t("Spend a reinforcement on another route, or go ahead.") }
        : { text: t("You have cornered Ede! Which escape route do you block?") };
    case pb.Decision.PUB: {
      const name = `Seat ${turn}`;
      return {
        text: t("{name} is about to arrest Ede! A pub card stops it.", { name }),
        onlyPass: t(
          "{name} is about to arrest Ede. You have no pub card, and are asked only so that nobody can tell.",
          { name },
        ),
        urgent: true,
      };
    }
    default:
      return { text: t("Choose a move.") };
  }
};
