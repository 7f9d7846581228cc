import { changePlace } from "./places.ts";
import { Store } from "./ui/store.ts";

export type Route =
  | { page: "lobby" }
  | { page: "account" }
  | { page: "code"; code: string }
  | { page: "game"; gameId: string; invite: string }
  | { page: "replay"; gameId: string }
  | { page: "player"; playerId: string };

export const links = {
  lobby: "#/",
  account: "#/account",
  code: (code = "") => `#/code/${code}`,
  game: (id: string, invite = "") =>
    `#/games/${id}${invite && `?${new URLSearchParams({ invite })}`}`,
  replay: (id: string, at?: number) => `#/games/${id}/replay${at ? `?at=${at}` : ""}`,
  player: (id: string) => `#/players/${id}`,
};

function parse(hash: string): Route {
  if (hash === links.account) return { page: "account" };
  const [isCode, code = ""] = /^#\/code(?:\/([\w-]*)|$)/.exec(hash) ?? [];
  if (isCode) return { page: "code", code };
  const [, playerId] = /^#\/players\/([^/?]+)/.exec(hash) ?? [];
  if (playerId) return { page: "player", playerId };
  const [, gameId, replay, query] = /^#\/games\/([^/?]+)(\/replay)?(?:\?(.*))?$/.exec(hash) ?? [];
  if (!gameId) return { page: "lobby" };
  if (replay) return { page: "replay", gameId };
  return { page: "game", gameId, invite: new URLSearchParams(query).get("invite") ?? "" };
}

export const route = new Store(parse(location.hash));

function followAddress() {
  changePlace();
  route.set(parse(location.hash));
}

addEventListener("hashchange", followAddress);

/** Like `go`, but at once, and Back does not return to the present address. */
export function replace(link: string) {
  history.replaceState(null, "", link);
  followAddress();
}

export function go(link: string) {
  location.hash = link;
}
