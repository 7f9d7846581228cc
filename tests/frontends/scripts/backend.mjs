// What a site's backend does. USER_TOKEN is that of the subject `user-1`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@rapsheet/client";
import { playOut, transports } from "./setup.mjs";

const binary = transports["Connect, binary"];
const token = process.env.ADMIN_TOKEN;
const admin = new Client(binary(), { token });
const user = new Client(binary(), { token: process.env.USER_TOKEN });
const seats = [
  { holder: { case: "subject", value: "user-1" } },
  { holder: { case: "bot", value: "random" } },
];
const arrange = (client, terms) => client.admin.arrangeGame({ gameType: "duel", seats, ...terms });

test("an arranged game is joined, played, listed and found in its player's download", async () => {
  const labels = { match: "final" };
  const { game } = await arrange(admin, { labels, joinTimeout: { seconds: 600n } });
  const { playerId } = await admin.admin.findPlayer({ subject: "user-1" });

  await user.games.joinGame({ gameId: game.id });
  const { result } = (await playOut(user, game.id)).game;
  const { games } = await admin.queries.listGames({ labels });
  const seen = await admin.games.getGame({ gameId: game.id, asSeat: 0 });
  await admin.players.updatePlayer({ playerId, displayName: "Blue" });
  const lines = (await admin.exportPlayer(playerId)).trimEnd().split("\n").map(JSON.parse);

  assert.deepEqual([games.length, games[0].id, seen.game.result], [1, game.id, result]);
  assert.equal(lines[1].profile.display_name, "Blue");
  assert.deepEqual(lines.at(-1), { end: { games: 1 } });
});

test("the feed gives each commit once, though its stream breaks after every page", async () => {
  async function* firstPage(pages) {
    for await (const page of pages) {
      yield page;
      if (page.commits.length) return;
    }
  }
  const breaking = (next) => async (request) => {
    const response = await next(request);
    return { ...response, message: firstPage(response.message) };
  };
  const reader = new Client(binary({ interceptors: [breaking] }), { token });
  const { game } = await arrange(admin, { labels: { match: "replay" } });
  const commits = [];

  for await (const page of reader.watchFeed({ summariesOnly: true })) {
    const ours = page.commits.filter(({ gameId }) => gameId === game.id);
    commits.push(...ours);
    if (commits.at(-1)?.summary.result) break;
    if (ours.length) await admin.admin.voidGame({ gameId: game.id });
  }

  assert.deepEqual(
    commits.map(({ version, events, summary }) => [version, events, summary.labels.match]),
    [game.version, game.version + 1].map((version) => [version, [], "replay"]),
  );
});
