import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Client, Code, type RefreshTokenResponse, Refusal } from "@rapsheet/client";
import { api, transport } from "./api.ts";
import { t } from "./i18n/index.ts";
import { forgetSeats } from "./proof/seats.ts";
import { readStored, writeStored } from "./ui/browser.ts";
import { Store } from "./ui/store.ts";

export interface Player {
  id: string;
  name: string;
  token: string;
  /** When to trade a guest token for a fresh one. Absent for an outside issuer's token. */
  renewAt?: number;
}

const KEY = "rapsheet.player";
const CHECK_MILLIS = 1000;
const HOUR_MILLIS = 3_600_000;

export const player = new Store<Player | undefined>(undefined);
/** Set once the server has stopped accepting the player's token. `name` is one to offer again. */
export const lapsed = new Store<{ name: string } | undefined>(undefined);

export async function becomeGuest(name: string) {
  const guest = await api.createPlayer(name);
  save({ id: guest.playerId, name, ...renewable(guest) });
}

export async function signIn(token: string) {
  const { playerId, displayName } = await new Client(transport, { token }).players.getPlayer({});
  save({ id: playerId, name: displayName || t("Player"), token });
}

export async function signOut() {
  if (player.value?.renewAt) await api.players.deletePlayer({});
  forgetSeats();
  save(undefined);
  lapsed.set(undefined); // a call that crossed the deletion may have set it
}

/** Drops the session if this error says that its token is no good, and tells whether it did. */
export function dropIfLapsed(error: unknown): boolean {
  if (!player.value || !(error instanceof Refusal) || error.code !== Code.Unauthenticated) {
    return false;
  }
  // Any other reason may be that the player was erased, and then the name must go too.
  lapsed.set({ name: error.reason === "TOKEN_EXPIRED" ? player.value.name : "" });
  save(undefined);
  return true;
}

/** Restores the stored session, follows other tabs' changes to it, and renews its token. */
export async function keepSessionFresh() {
  adopt(load());
  addEventListener("storage", () => adopt(load()));
  for (;;) {
    const current = player.value;
    if (current?.renewAt && current.renewAt < Date.now()) {
      const fresh = await api.players.refreshToken({}).catch((error) => void dropIfLapsed(error));
      if (fresh && player.value === current) save({ ...current, ...renewable(fresh) });
    }
    await new Promise((resolve) => setTimeout(resolve, CHECK_MILLIS));
  }
}

function renewable({ token, expireTime }: Pick<RefreshTokenResponse, "token" | "expireTime">) {
  const life = (expireTime ? timestampMs(expireTime) : 0) - Date.now();
  return { token, renewAt: Date.now() + Math.min(life / 2, HOUR_MILLIS) };
}

function adopt(next: Player | undefined) {
  api.token = next?.token ?? "";
  if (next) lapsed.set(undefined);
  player.set(next);
}

function save(next: Player | undefined) {
  adopt(next);
  // Where storage is forbidden, the session lasts as long as the page.
  writeStored(KEY, next && JSON.stringify(next));
}

function load(): Player | undefined {
  try {
    const stored = JSON.parse(readStored(KEY) ?? "");
    return [stored.id, stored.name, stored.token].every((each) => typeof each === "string")
      ? stored
      : undefined;
  } catch {
    return undefined;
  }
}
