// A watch outlives its token only if the client has a newer one. Needs tokens that soon expire.
import assert from "node:assert/strict";
import { Client } from "@rapsheet/client";
import { guest, host, transports } from "./setup.mjs";

const client = await guest(transports.gRPC());
const lapsed = client.token; // by the time that it is used
const renewing = setInterval(() => client.refreshToken(), 300);
const watch = client.watchGame(await host(client));
const { value: first } = await watch.next();

const { value: reopened } = await watch.next();
assert.deepEqual(reopened, { events: [], game: first.game });

// A call that set out with the lapsed token, just before it was replaced, is sent again.
const replaceToken = (next) => (request) => ((late.token = client.token), next(request));
const late = new Client(transports.gRPC({ interceptors: [replaceToken] }), { token: lapsed });
assert.equal((await late.players.getPlayer({})).displayName, "Red");
late.token = lapsed;
const lateWatch = late.watchGame(first.game.id);
assert.equal((await lateWatch.next()).value.game.id, first.game.id);
await lateWatch.return();

clearInterval(renewing);
await assert.rejects(
  async () => {
    for await (const { events } of watch) assert.deepEqual(events, []);
  },
  { reason: "TOKEN_EXPIRED" },
);
console.log("renewed, then expired");
