import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { Client, Code, type GetPlayerResponse, Refusal } from "@rapsheet/client";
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
  /** Whether a sign-in opens the account, so that signing out does not lose it. */
  hasSignIn?: boolean;
}

/** An account that this browser can switch to. */
export interface Offer {
  playerId: string;
  displayName: string;
  accept(): Promise<unknown>;
}

/** A token, as the calls that give one answer. */
interface Grant {
  token: string;
  expireTime?: Timestamp;
  renewable?: boolean;
}

const KEY = "rapsheet.player";
const SIGNED_OUT_KEY = "rapsheet.signed-out";
const CHECK_MILLIS = 1000;
const HOUR_MILLIS = 3_600_000;
const OTHER_TAB_MILLIS = 10_000;

export const player = new Store<Player | undefined>(undefined);
/** Set once the server has stopped accepting the player's token. `name` is one to offer again. */
export const lapsed = new Store<{ name: string; signedOut?: boolean } | undefined>(undefined);

let signingOut = false;

export async function becomeGuest(name: string) {
  const guest = await api.createPlayer(name);
  save({ id: guest.playerId, name, ...renewable(guest) });
}

/** Becomes the token's player. */
export async function enter(grant: Grant) {
  const found = await holderOf(grant.token);
  if (player.value && player.value.id !== found.playerId) forgetSeats();
  save({ id: found.playerId, ...described(found), ...kept(grant) });
  writeStored(SIGNED_OUT_KEY, undefined);
}

/** Asks the server about the player, whom another device may have renamed or linked. */
export async function reloadPlayer() {
  const found = await api.players.getPlayer({});
  if (player.value?.id === found.playerId) amend(player.value.token, described(found));
  return found;
}

export async function signOut() {
  // The next person at this browser must not be let in by the issuer's own session.
  if (player.value?.hasSignIn) writeStored(SIGNED_OUT_KEY, "true");
  forgetSeats();
  save(undefined);
  lapsed.set(undefined); // a call that crossed a deletion may have set it
}

export const hasSignedOut = () => !!readStored(SIGNED_OUT_KEY);

export async function signOutEverywhere() {
  const me = player.value;
  signingOut = true;
  const fresh = await api.signOutEverywhere().finally(() => {
    signingOut = false;
  });
  if (me) save({ ...me, ...kept(fresh) });
}

export async function deletePlayer() {
  await api.players.deletePlayer({});
  await signOut();
}

/** Drops the session if this error says that its token is no good, and tells whether it did. */
export function dropIfLapsed(error: unknown): boolean {
  if (!player.value || !(error instanceof Refusal) || error.code !== Code.Unauthenticated) {
    return false;
  }
  if (error.reason === "SIGNED_OUT") {
    if (!signingOut) leaveSignedOut();
    return true;
  }
  // Any other reason may be that the player was erased, and then the name must go too.
  lapsed.set({ name: error.reason === "TOKEN_EXPIRED" ? player.value.name : "" });
  save(undefined);
  return true;
}

/**
 * If it is this browser that has signed out everywhere, its storage has, or will soon have, the
 * only token that is left. So the stored one is dropped only once it has proved to be ended.
 */
async function leaveSignedOut() {
  adopt(undefined);
  lapsed.set({ name: "", signedOut: true });
  const stored = load();
  if (!stored) return;
  const unchanged = () => !player.value && load()?.token === stored.token;
  const answer = await holderOf(stored.token).catch((error) => error);
  if (!(answer instanceof Error)) return unchanged() && adopt(stored);
  if (answer instanceof Refusal && answer.code === Code.Unauthenticated) {
    if (stored.hasSignIn) writeStored(SIGNED_OUT_KEY, "true");
    setTimeout(() => unchanged() && writeStored(KEY, undefined), OTHER_TAB_MILLIS);
  }
}

/** Restores the stored session, follows other tabs' changes to it, and renews its token. */
export async function keepSessionFresh() {
  adopt(load());
  addEventListener("storage", () => adopt(load()));
  for (;;) {
    const current = player.value;
    if (current?.renewAt && current.renewAt < Date.now()) {
      const fresh = await api.players.refreshToken({}).catch((error) => void dropIfLapsed(error));
      if (fresh) amend(current.token, renewable(fresh));
    }
    await new Promise((resolve) => setTimeout(resolve, CHECK_MILLIS));
  }
}

const holderOf = (token: string) => new Client(transport, { token }).players.getPlayer({});

const described = ({ displayName, hasSignIn }: GetPlayerResponse) => ({
  name: displayName || t("Player"),
  hasSignIn,
});

const kept = (grant: Grant) =>
  grant.renewable ? renewable(grant) : { token: grant.token, renewAt: undefined };

function renewable({ token, expireTime }: Grant) {
  const life = (expireTime ? timestampMs(expireTime) : 0) - Date.now();
  return { token, renewAt: Date.now() + Math.min(life / 2, HOUR_MILLIS) };
}

function adopt(next: Player | undefined) {
  api.token = next?.token ?? "";
  if (next) lapsed.set(undefined);
  player.set(next);
}

/** Changes the session that has this token, unless this tab or another has replaced it since. */
function amend(token: string, changes: Partial<Player>) {
  const me = player.value;
  if (me?.token === token && (load() ?? me).token === token) save({ ...me, ...changes });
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
