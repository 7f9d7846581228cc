// A watch outlives its token only if the client has a newer one. Needs tokens that soon expire.
import assert from "node:assert/strict";
import { guest, host, transports } from "./setup.mjs";

const client = await guest(transports.gRPC());
const renewing = setInterval(() => client.refreshToken(), 300);
const watch = client.watchGame(await host(client));
const { value: first } = await watch.next();

const { value: reopened } = await watch.next();
assert.deepEqual(reopened, { events: [], game: first.game });

clearInterval(renewing);
await assert.rejects(
  async () => {
    for await (const { events } of watch) assert.deepEqual(events, []);
  },
  { reason: "TOKEN_EXPIRED" },
);
console.log("renewed, then expired");
