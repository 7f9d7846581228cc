import * as pb from "@rapsheet/client/chase";
import type { Way } from "../../play/picker.ts";
import { cases, open } from "../any.ts";
import type { Table } from "../table.ts";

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

export const ask: Table["ask"] = (packed, picked) => {
  const { decision, roll, turn } = open(packed, pb.ViewSchema);
  const withCard = picked.length > 0 && "Choose where the card takes you.";
  switch (decision) {
    case pb.Decision.DRIVE:
      return { text: withCard || `You rolled a ${roll}. Drive to a ringed space.` };
    case pb.Decision.DRIVE_AWAY:
      return { text: `No arrest this time. Drive away by ${roll}.` };
    case pb.Decision.BACK_OUT:
      return { text: withCard || "A barrier blocks this one-way street. Back out." };
    case pb.Decision.MAY_PLACE_BARRIER:
      return { text: "Roadworks: you may put a barrier on a ringed space." };
    case pb.Decision.PLACE_BARRIER:
      return { text: "Put the barrier on a ringed space." };
    case pb.Decision.MOVE_BARRIER:
      return { text: "Pick up a barrier, to move it." };
    case pb.Decision.REMOVE_BARRIER:
      return { text: "Choose a barrier to remove." };
    case pb.Decision.ANNOUNCE_ARREST:
      return picked.length
        ? { text: "Spend a reinforcement on another route, or go ahead." }
        : { text: "You have cornered Ede! Which escape route do you block?" };
    case pb.Decision.PUB:
      return {
        text: `Seat ${turn} is about to arrest Ede! A pub card stops it.`,
        onlyPass: `Seat ${turn} is about to arrest Ede, and you have no pub card to stop it. All who hold cards are asked, so that nobody learns who has one.`,
        urgent: true,
      };
    default:
      return { text: "Choose a move." };
  }
};
