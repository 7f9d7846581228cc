import { type District, Party } from "@rapsheet/client/duel";

export const PARTIES = [Party.SEAT_0, Party.POLICE, Party.SEAT_1];

export const partyOf = (seat: number) => (seat ? Party.SEAT_1 : Party.SEAT_0);

export const seatOf = (party: Party) => (party === Party.SEAT_1 ? 1 : 0);

export const countOf = (district: District, party: Party) =>
  party === Party.POLICE ? district.police : (district.henchmen[seatOf(party)] ?? 0);
