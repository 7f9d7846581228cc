// Stores the first hash and the client seed for each seat that this browser took. They must survive
// a reload, since a check against the server's own copy would prove nothing.

import type { TakenSeat } from "@rapsheet/client";
import { toHex } from "@rapsheet/client/audit";
import { api } from "../api.ts";
import { readStored, writeStored } from "../ui/browser.ts";
import { Store } from "../ui/store.ts";

/** A `TakenSeat`, with its bytes in hex. */
export interface KeptSeat {
  gameId: string;
  firstHash: string;
  clientSeed: string;
  joinedAt: number;
}

const KEY = "rapsheet.seats";
const MOST_KEPT = 200;

/** The check listens to this, since a game's events may arrive before the answer to joining. */
export const newestSeat = new Store<KeptSeat | undefined>(undefined);

/** Where storage is forbidden, the seats last as long as the page. */
let unstored: KeptSeat[] | undefined;

export async function takeSeat(gameId: string, inviteCode = "") {
  keepSeat(await api.takeSeat(gameId, { inviteCode }));
}

export function keepSeat({ game: { id: gameId }, firstHash, clientSeed, joinedAt }: TakenSeat) {
  // A test's server with a seed drops ours. It marks the page, which came from it anyway.
  if (document.querySelector("meta[name=rapsheet-seeded]")) return;
  const seat = { gameId, firstHash: toHex(firstHash), clientSeed: toHex(clientSeed), joinedAt };
  save([seat, ...load().filter((each) => each.gameId !== gameId)].slice(0, MOST_KEPT));
  newestSeat.set(seat);
}

export const keptSeat = (gameId: string) => load().find((each) => each.gameId === gameId);

export const forgetSeats = () => save([]);

function save(seats: KeptSeat[]) {
  if (!writeStored(KEY, JSON.stringify(seats))) unstored = seats;
}

function load(): KeptSeat[] {
  try {
    return unstored ?? JSON.parse(readStored(KEY) ?? "[]").filter(Boolean);
  } catch {
    return [];
  }
}
