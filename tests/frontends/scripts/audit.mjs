// Checking, quick match and ratings against a real server. test_typescript_audit.py runs this.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, GameStatus } from "@rapsheet/client";
import { verifyExport, verifyProof, verifyReceipt, Witness } from "@rapsheet/client/audit";
import { guest, host, playOut, transports } from "./setup.mjs";

const transport = transports["Connect, binary"]();
const admin = new Client(transport, { token: process.env.ADMIN_TOKEN });
const guests = (count) => Promise.all(Array.from({ length: count }, () => guest(transport)));
const idOf = async (client) => (await client.players.getPlayer({})).playerId;
const publicKeys = (await admin.games.getServerInfo({})).sealKeys.map((key) => key.publicKey);

/** Makes the move that the game waits for, and returns the player who made it. */
async function move(players, gameId) {
  for (const player of players) {
    const { game } = await player.games.getGame({ gameId });
    if (game.legalMoves.length) return player.move(game, game.legalMoves[0]).then(() => player);
  }
}

/** Checks a game in every way, as the README shows. */
async function audit(client, gameId, clientSeed) {
  const witness = new Witness(gameId, { clientSeed });
  for await (const update of client.watchGame(gameId)) witness.seeUpdate(update);
  const game = verifyExport(await client.exportGame(gameId), { publicKeys, receipts: [witness] });
  const { proof, index } = await client.ledger.getGameProof({ gameId });
  assert.equal(verifyProof(proof, game, { publicKeys }).index, Number(index));
  assert.deepEqual([...game.witness.draws.keys()], [...witness.draws.keys()]);
  assert.ok(game.finished && witness.draws.size > 0);
  return game;
}

test("a private game is checked as it is played, and against an earlier receipt", async () => {
  const client = await guest(transport);
  const terms = { gameType: "duel", seatCount: 2, private: true };
  const gameId = (await client.games.createGame(terms)).game.id;
  const { clientSeed, firstHash } = await client.takeSeat(gameId);
  await client.games.addBot({ gameId, bot: "random" });
  const seal = verifyReceipt((await client.games.getReceipt({ gameId })).receipt, { publicKeys });

  const [game] = await Promise.all([audit(client, gameId, clientSeed), playOut(client, gameId)]);

  const receipts = [seal, { version: 1, headHash: firstHash }];
  assert.ok(game.private && verifyExport(await client.exportGame(gameId), { receipts }).finished);
  const other = await client.exportGame(await host(client));
  assert.throws(() => verifyExport(other, { receipts: [seal] }), /receipt is another game's/);
});

test("an arranged game holds through a takeback and a replaced seat", async () => {
  const [red, blue, green] = await guests(3);
  const seats = [red, blue].map(async (each) => ({
    holder: { case: "playerId", value: await idOf(each) },
  }));
  const terms = { gameType: "chase", seats: await Promise.all(seats), allowTakebacks: true };
  const gameId = (await admin.admin.arrangeGame(terms)).game.id;
  const { clientSeed } = await blue.takeSeat(gameId);
  await red.takeSeat(gameId);
  const audited = audit(green, gameId, clientSeed);

  for (let count = 0; count < 5; count++) await move([red, blue], gameId);
  const mover = await move([red, blue], gameId);
  const { game } = await mover.games.requestTakeback({ gameId });
  if (game.takeback) await (mover === red ? blue : red).answerTakeback(game, true);
  const holder = { case: "playerId", value: await idOf(green) };
  await admin.admin.replaceSeat({ gameId, seat: 1, holder });
  for (let count = 0; count < 6; count++) await move([red, green], gameId);
  await red.games.resign({ gameId });

  await audited;
  assert.match(await red.exportGame(gameId), /TakenBack.*SeatReplaced/s);
});

test("a game whose head or result is not that of its events is caught", async () => {
  const client = await guest(transport);
  const gameId = await host(client);
  const { game } = await client.games.cancelGame({ gameId });
  const { events } = await client.games.listEvents({ gameId });
  const seeing = (change) => () =>
    new Witness(gameId).seeUpdate({ events, game: { ...game, ...change } });

  seeing({})();
  seeing({ result: { ...game.result, description: "Die Partie ist abgesagt." } })();
  assert.throws(seeing({ result: { ...game.result, winners: [0] } }), /result is not/);
  assert.throws(seeing({ result: undefined }), /result is not/);
  assert.throws(seeing({ headHash: events[0].hash }), /head is not/);
  assert.throws(seeing({ version: game.version + 1 }), /it is missing/);
});

test("a seat is taken although the first answer is lost", async () => {
  let lost = 0;
  const loseJoin = (next) => async (request) => {
    const response = await next(request);
    if (request.method.name === "JoinGame" && !lost++) throw new TypeError("connection reset");
    return response;
  };
  const client = await guest(transports["Connect, binary"]({ interceptors: [loseJoin] }));
  const { game } = await client.games.createGame({ gameType: "duel", seatCount: 2 });

  const seat = await client.takeSeat(game.id);

  assert.deepEqual([lost, seat.joinedAt, seat.firstHash], [2, 2, game.headHash]);
});

test("two who seek a rated game meet, though one was first matched with a no-show", async () => {
  const [red, blue, absent] = await guests(3);
  const terms = { gameType: "duel", clock: { bank: { seconds: 600n } }, rated: true };
  let onMissed;
  const missed = new Promise((resolve) => (onMissed = resolve));
  const found = red.findGame(terms, { onMissed });
  for await (const _ of absent.games.findGame(terms));
  await missed;

  const games = await Promise.all([found, blue.findGame(terms)]);

  const gameId = games[0].id;
  for (const { id, status } of games) assert.deepEqual([id, status], [gameId, GameStatus.RUNNING]);
  for (const moved = new Set(); moved.size < 2; ) moved.add(await move([red, blue], gameId));
  await blue.games.resign({ gameId });
  const { changes } = (await red.queries.getRatingChanges({ gameId })).game;
  const { ratings } = await red.queries.getRatings({ gameType: "duel", provisional: true });
  assert.deepEqual(ratings.map(({ playerId }) => playerId), [await idOf(red), await idOf(blue)]);
  assert.equal(changes[games[0].yourSeat].after.ordinal, ratings[0].ordinal);
});

test("a search ends with its signal, or with the server's refusal", async () => {
  const client = await guest(transport);

  const withdrawn = client.findGame({ gameType: "chase" }, { signal: AbortSignal.timeout(100) });

  await assert.rejects(withdrawn, { name: "TimeoutError" });
  await assert.rejects(client.findGame({ gameType: "duel", rated: true }), { reason: "BAD_TERMS" });
});
