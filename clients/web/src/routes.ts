import { changePlace } from "./places.ts";
import { Store } from "./ui/store.ts";

export type Route =
  | { page: "lobby" }
  | { page: "game"; gameId: string; invite: string }
  | { page: "replay"; gameId: string }
  | { page: "player"; playerId: string };

export const links = {
  lobby: "#/",
  game: (id: string, invite = "") =>
    `#/games/${id}${invite && `?${new URLSearchParams({ invite })}`}`,
  replay: (id: string, at?: number) => `#/games/${id}/replay${at ? `?at=${at}` : ""}`,
  player: (id: string) => `#/players/${id}`,
};

function parse(hash: string): Route {
  const [, playerId] = /^#\/players\/([^/?]+)/.exec(hash) ?? [];
  if (playerId) return { page: "player", playerId };
  const [, gameId, replay, query] = /^#\/games\/([^/?]+)(\/replay)?(?:\?(.*))?$/.exec(hash) ?? [];
  if (!gameId) return { page: "lobby" };
  if (replay) return { page: "replay", gameId };
  return { page: "game", gameId, invite: new URLSearchParams(query).get("invite") ?? "" };
}

export const route = new Store(parse(location.hash));

addEventListener("hashchange", () => {
  changePlace();
  route.set(parse(location.hash));
});

export function go(link: string) {
  location.hash = link;
}
