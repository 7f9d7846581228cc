// Clocks, takebacks, agreements, rematches and simultaneous moves. The server has Gavel installed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ProposalKind } from "@rapsheet/client";
import { guest, host, playOut, transports } from "./setup.mjs";

const binary = transports["Connect, binary"];
const clock = { bank: { seconds: 600n } };
const see = async (client, gameId) => (await client.games.getGame({ gameId })).game;

/** The game's id, and its players with the one on turn first. */
async function duel(terms) {
  const players = [await guest(binary()), await guest(binary())];
  const gameId = await host(players[0], terms);
  const { game } = await players[1].games.joinGame({ gameId });
  return [gameId, ...(game.waitingFor[0] ? players.reverse() : players)];
}

test("a clock counts down by the server's time, on a device that is an hour ahead", async (t) => {
  const [gameId, mover] = await duel({ clock });
  const { now } = Date;
  t.mock.method(Date, "now", () => now() + 3_600_000);

  const [serverClock, game] = [await mover.getServerClock(), await see(mover, gameId)];

  const running = serverClock.timeLeftMs(game, game.yourSeat);
  assert.ok(running > 500_000 && running < 601_000, `${running}`);
  assert.equal(serverClock.timeLeftMs(game, 1 - game.yourSeat), 600_000);
});

test("an answer goes only to the takeback that was seen, and a rematch follows", async () => {
  const [gameId, mover, rival] = await duel({ allowTakebacks: true });
  for (const client of [mover, rival]) {
    let game = await see(client, gameId);
    while (game.legalMoves.length) ({ game } = await client.move(game, game.legalMoves[0]));
  }
  const before = await see(rival, gameId);
  await mover.games.requestTakeback({ gameId });

  await assert.rejects(rival.answerTakeback(before, true), { reason: "NO_TAKEBACK" });
  const { game } = await rival.answerTakeback(await see(rival, gameId), true);
  await rival.games.resign({ gameId });
  const rematches = await Promise.all([mover, rival].map((each) => each.games.rematch({ gameId })));

  assert.ok(game.casual);
  assert.equal(rematches[0].game.id, rematches[1].game.id);
});

test("a watcher who asks is told when the rival comes, who then declines a rematch", async () => {
  const [gameId, mover, rival] = await duel({});
  const updates = mover.watchGame(gameId, { includePresence: true });
  const { game: alone } = (await updates.next()).value;

  const rivals = rival.watchGame(gameId);
  await rivals.next();
  const { game: together, events } = (await updates.next()).value;
  await Promise.all([updates.return(), rivals.return(), rival.games.resign({ gameId })]);
  const { game: offer } = await mover.games.rematch({ gameId });
  const { game } = await rival.games.declineSeat({ gameId: offer.id });

  assert.deepEqual([alone.awaySeats, together.awaySeats, events], [[1 - alone.yourSeat], [], []]);
  assert.equal(game.result.reason, "cancelled");
});

test("an answer goes only to the proposal that was seen, and a pause stops the clock", async () => {
  const [gameId, mover, rival] = await duel({ clock });
  await mover.games.propose({ gameId, kind: ProposalKind.DRAW });
  const drawOffered = await see(rival, gameId);
  await rival.answerProposal(drawOffered, false);
  const nothingOffered = await see(rival, gameId);
  await mover.games.propose({ gameId, kind: ProposalKind.PAUSE });

  for (const stale of [drawOffered, nothingOffered]) {
    await assert.rejects(rival.answerProposal(stale, true), { reason: "NO_PROPOSAL" });
  }
  const { game: paused } = await rival.answerProposal(await see(rival, gameId), true);
  const seat = 1 - paused.yourSeat;
  const { game } = await rival.games.giveTime({ gameId, seat, amount: { seconds: 15n } });
  const serverClock = await rival.getServerClock();
  await mover.games.resume({ gameId });

  assert.equal(serverClock.timeLeftMs(game, seat), serverClock.timeLeftMs(paused, seat) + 15_000);
  assert.deepEqual((await rival.games.resume({ gameId })).game.waitingFor, [seat]);
});

test("four seats that move whenever they are offered moves bid once a round", async () => {
  const players = await Promise.all([1, 2, 3, 4].map(() => guest(binary())));
  const gameId = await host(players[0], { gameType: "gavel", seatCount: 4, clock });
  for (const player of players.slice(1)) await player.games.joinGame({ gameId });

  const [{ game }] = await Promise.all(players.map((player) => playOut(player, gameId)));

  assert.equal(game.result.reason, "points");
});
