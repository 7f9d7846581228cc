// Joins a game and plays it out. Prints what it saw, as JSON. Usage: opponent.mjs TRANSPORT GAME_ID
import { unpack } from "@rapsheet/client";
import { guest, playOut, transports } from "./setup.mjs";

const [transport, gameId] = process.argv.slice(2);
const client = await guest(transports[transport]());
await client.games.joinGame({ gameId });

const reasons = [];
const { game, events } = await playOut(client, gameId, {
  patienceMs: Infinity,
  onRetry: (failure) => reasons.push(failure.reason),
});
const hashes = events.map((event) => Buffer.from(event.hash).toString("hex"));
const types = events.map((event) => unpack(event.payload).$typeName);
console.log(JSON.stringify({ hashes, types, reasons, result: game.result.description }));
