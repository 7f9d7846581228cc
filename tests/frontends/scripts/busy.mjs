// The client against a server with a low --call-rate and --max-open-games 1.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, Code, Refusal } from "@rapsheet/client";
import { guest, host, transports } from "./setup.mjs";

const binary = transports["Connect, binary"];

/** A transport that lists when each call began. */
function noting(calls) {
  const note = (next) => (request) => (calls.push(performance.now()), next(request));
  return binary({ interceptors: [note] });
}

async function useUpShare(token) {
  const hasty = new Client(binary(), { token, patienceMs: 0 });
  const calls = Array.from({ length: 20 }, () => hasty.players.getPlayer({}));
  const outcomes = await Promise.allSettled(calls);
  assert.ok(outcomes.some(({ reason }) => reason?.reason === "RATE_LIMITED"));
}

test("calls, watches and exports outlast a rate limit", async () => {
  const calls = [];
  const client = await guest(noting(calls));
  const gameId = await host(client);
  const actions = [
    () => client.games.getGame({ gameId }),
    () => client.exportGame(gameId),
    async () => {
      for await (const update of client.watchGame(gameId)) return update;
    },
  ];

  for (const action of actions) {
    calls.length = 0;
    for (let tries = 0; calls.length < 2; tries++) {
      assert.ok(tries < 50, "it was never refused");
      await useUpShare(client.token);
      calls.length = 0;
      assert.ok(await action());
    }
  }
});

const told = (code, reason, millis) => new Refusal(code, reason, "", { retry_after_millis: millis });

for (const refusal of [
  told(Code.ResourceExhausted, "RATE_LIMITED", "300"),
  told(Code.Unavailable, "OVERLOADED", "300"),
]) {
  test(`after ${refusal.reason}, a call is not repeated sooner than told`, async () => {
    const calls = [];
    const refuseOnce = () => {
      if (calls.length === 1) throw refusal;
    };
    const inner = noting(calls);
    const unary = (...call) => inner.unary(...call).finally(refuseOnce);

    await new Client({ ...inner, unary }).games.getServerInfo({});

    assert.ok(calls[1] - calls[0] >= 300);
  });
}

test("what waiting cannot cure in time is thrown at once", async () => {
  const client = await guest(binary(), { patienceMs: Infinity });
  await host(client);
  let attempts = 0;
  const unary = async () => {
    attempts++;
    throw told(Code.ResourceExhausted, "RATE_LIMITED", "60000");
  };

  await assert.rejects(host(client), { reason: "TOO_MANY_GAMES" });
  await assert.rejects(new Client({ unary }).games.getServerInfo({}), { reason: "RATE_LIMITED" });
  assert.equal(attempts, 1);
});
