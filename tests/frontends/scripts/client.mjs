// The client against a real server, over every transport. test_typescript.py runs this.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as sdk from "@rapsheet/client";
import { PickDieSchema, ViewSchema } from "@rapsheet/client/duel";
import { guest, host, playOut, transports } from "./setup.mjs";

const { Client, Code, pack, unpack } = sdk;
const refusal = (code, reason) => ({ name: "Refusal", code, reason });
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** A running game's id, the player whom it waits for, and the game as that player sees it. */
async function start(transport) {
  const players = [await guest(transport), await guest(transport)];
  const gameId = await host(players[0]);
  const joined = await players[1].games.joinGame({ gameId });
  const mover = players[joined.game.waitingFor[0]];
  return { gameId, mover, game: (await mover.games.getGame({ gameId })).game };
}

/** Interceptors that pass each watch's messages through an async generator. */
function meddling(meddle) {
  const intercept = (next) => async (request) => {
    const response = await next(request);
    return request.stream ? { ...response, message: meddle(response.message, request) } : response;
  };
  return { interceptors: [intercept] };
}

for (const [name, transport] of Object.entries(transports)) {
  describe(name, () => {
    test("lost answers and broken watches repeat no move and skip no event", async () => {
      const sent = new Set();
      const loseFirstAnswer = (next) => async (request) => {
        const response = await next(request);
        const id = request.message.commandId;
        if (id && !sent.has(id) && sent.add(id).size < 8) throw new TypeError("connection reset");
        return response;
      };
      let breaks = 5;
      const { interceptors } = meddling(async function* (messages) {
        for await (const message of messages) {
          yield message;
          if (breaks-- > 0) return;
        }
      });
      const client = await guest(transport({ interceptors: [loseFirstAnswer, ...interceptors] }));
      const gameId = await host(client);
      await client.games.addBot({ gameId, bot: "random" });

      const { game, events } = await playOut(client, gameId);

      assert.equal(game.status, sdk.GameStatus.FINISHED);
      assert.deepEqual(
        events.map((event) => event.version),
        upTo(game.version),
      );
      assert.equal(unpack(events[1].payload, sdk.PlayerJoinedSchema).clientSeed.length, 32);
      assert.equal(unpack(game.view, ViewSchema).round, 3);
      assert.equal((await client.exportGame(gameId)).split("\n").length, game.version + 3);
    });

    test("refusals are typed", async () => {
      const { gameId, mover, game } = await start(transport());

      await assert.rejects(mover.move(game, pack(PickDieSchema, { value: 7 })), (error) => {
        assert.ok(error instanceof sdk.Refusal);
        assert.equal(error.reason, "ILLEGAL_MOVE");
        return error.message.startsWith(`Rule ${error.metadata.rule}:`);
      });
      await mover.move(game, game.legalMoves[0]);
      const again = mover.move(game, game.legalMoves[0]);
      await assert.rejects(again, refusal(Code.Aborted, "STALE_VERSION"));
      const elsewhere = mover.watchGame(gameId, { afterVersion: 2, afterHash: game.headHash });
      await assert.rejects(elsewhere.next(), { reason: "HISTORY_DIVERGED" });
    });

    test("a watch hides heartbeats, and ends when it is aborted or left", async () => {
      const { gameId, mover, game } = await start(transport());
      const signal = AbortSignal.timeout(400);
      const versions = [];

      for await (const update of mover.watchGame(gameId, { signal })) {
        versions.push(update.game.version);
      }
      for await (const notice of mover.watchPlayer()) {
        assert.equal(notice.game.id, gameId);
        break;
      }

      assert.ok(versions.length <= 1 && versions.every((version) => version === game.version));
    });
  });
}

const binary = transports["Connect, binary"];

test("a watch that falls silent is opened again, after the last event and its hash", async () => {
  const { gameId, game } = await start(binary());
  const places = [];
  const silent = meddling(async function* (messages, { signal }) {
    for await (const message of messages) {
      yield message;
      await sleep(60_000, null, { signal });
    }
  });
  const inner = binary(silent);
  const stream = async (method, signal, timeoutMs, header, input) => {
    for await (const request of input) places.push(request);
    return inner.stream(method, signal, timeoutMs, header, toStream(places.at(-1)));
  };
  const watch = new Client({ ...inner, stream }, { silenceMs: 300 }).watchGame(gameId);

  await watch.next();
  const { value } = await watch.next();
  await watch.return();

  assert.deepEqual(value.events, []);
  assert.deepEqual(places.at(-1), { gameId, afterVersion: game.version, afterHash: game.headHash });
});

async function* toStream(message) {
  yield message;
}

test("a finished game is analysed, and a running one is not", async () => {
  const { gameId, mover, game } = await start(Object.values(transports)[0]());
  const early = mover.games.getAnalysis({ gameId });
  await assert.rejects(early, refusal(Code.FailedPrecondition, "NOT_FINISHED"));
  await mover.games.resign({ gameId });

  const { analysis } = await mover.games.getAnalysis({ gameId }, { timeoutMs: 120_000 });

  assert.equal(analysis.method, sdk.AnalysisMethod.ESTIMATE);
  assert.equal(analysis.chances.at(-1).win[game.yourSeat], 0);
});

test("queries include the client's own writes", async () => {
  const queries = [];
  const note = (next) => (request) => (queries.push(request.message), next(request));
  const client = await guest(binary({ interceptors: [note] }));
  const ids = [await host(client), await host(client)];
  const { playerId } = await client.players.getPlayer({});

  const { games } = await client.queries.listGames({ playerId });

  assert.equal(queries.at(-1).freshnessTokens.length, 2);
  assert.deepEqual(games.map((game) => game.id).sort(), ids.sort());
});

test("a write that the store has lost does not block queries", async () => {
  const client = await guest(binary());
  const gameId = await host(client);
  client.freshnessTokens.set(gameId, `${client.freshnessTokens.get(gameId)}000000`);

  assert.equal((await client.queries.getPlayerStats({})).gamesFinished, 0);
  assert.equal(client.freshnessTokens.size, 0);
});

test("a token may come from a function, and a bad one does not block a new guest", async () => {
  const { token } = await guest(binary());
  const client = new Client(binary(), { token: async () => token });
  assert.equal((await client.players.getPlayer({})).displayName, "Red");

  client.token = "lapsed";
  await assert.rejects(client.players.getPlayer({}), refusal(Code.Unauthenticated, "BAD_TOKEN"));
  await client.createPlayer("Blue");
  await client.refreshToken();
  assert.equal((await client.players.getPlayer({})).displayName, "Blue");
});

test("without a server, a call gives up or is aborted", async () => {
  const unplugged = binary({ fetch: () => Promise.reject(new TypeError("fetch failed")) });
  const hasty = new Client(unplugged, { patienceMs: 100 });
  const patient = new Client(unplugged, { patienceMs: Infinity });

  await assert.rejects(hasty.createPlayer("Red"), refusal(Code.Unavailable, "NO_ANSWER"));
  await assert.rejects(hasty.watchGame("id").next(), refusal(Code.Unavailable, "NO_ANSWER"));
  const signal = AbortSignal.timeout(100);
  await assert.rejects(patient.createPlayer("Red", { signal }), { name: "TimeoutError" });
});

test("the caller's own mistakes fail at once, and are named", async () => {
  const client = await guest(transports["Connect, JSON"]({ jsonOptions: {} }), { patienceMs: 1e9 });

  await assert.rejects(host(client, { seatCount: -1 }), /seat_count/);
  await assert.rejects(host(client), /useBinaryFormat/);
});

test("a pasted token, link or id does as the clean one", async () => {
  const owner = await guest(binary());
  const { game } = await owner.games.createGame({ gameType: "duel", seatCount: 2, private: true });
  const { token } = await guest(binary());
  const client = new Client(binary(), { token: `"Bearer ${token}"\n` });
  const link = `${process.env.HTTP_URL}/#/games/${game.id}?invite=${game.inviteCode}`;

  const joined = await client.games.joinGame({ gameId: link });
  const watch = client.watchGame(` ${game.id.toUpperCase()} `);
  const { value } = await watch.next();
  await watch.return();

  assert.equal(joined.game.yourSeat, 0);
  assert.equal(value.game.id, game.id);
  assert.ok((await client.exportGame(link)).includes(game.id));
});

// It ignores the abort too, as Node's fetch may.
const swallowing = meddling(async function* (messages) {
  for await (const message of messages) yield await sleep(600_000, message, { ref: false });
});

test("calls and watches move on from a server that is away or silent", async () => {
  const unplugged = binary({ fetch: () => Promise.reject(new TypeError("fetch failed")) });
  const client = await guest([unplugged, binary(swallowing), binary()], { silenceMs: 1_000 });
  const gameId = await host(client);

  const watch = client.watchGame(gameId);
  const { value } = await watch.next();
  await watch.return();

  assert.equal(value.game.id, gameId);
});

test("silence is noticed in a watch and in an export, by default within 45 s", async () => {
  const { gameId } = await start(binary());
  const client = new Client(binary(swallowing), { silenceMs: 100, patienceMs: 0 });

  await assert.rejects(client.watchGame(gameId).next(), /heartbeats have stopped/);
  await assert.rejects(client.exportGame(gameId), /heartbeats have stopped/);
  assert.ok(new Client(binary()).silenceMs < 45_000);
});

test("a restarted deadline is an update without events", async () => {
  const restarting = meddling(async function* (messages) {
    for await (const message of messages) {
      if (!message.events.length) message.game.deadline.seconds += 60n;
      yield message;
    }
  });
  const client = await guest(binary(restarting));
  const gameId = await host(client, { moveTimeout: { seconds: 600n } });
  await (await guest(binary())).games.joinGame({ gameId });

  const watch = client.watchGame(gameId);
  const [{ value: first }, { value: second }] = [await watch.next(), await watch.next()];
  await watch.return();

  assert.deepEqual(second.events, []);
  assert.equal(second.game.deadline.seconds, first.game.deadline.seconds + 60n);
});
