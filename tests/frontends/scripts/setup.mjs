import { createGrpcTransport } from "@connectrpc/connect-node";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import { Client, registry } from "@rapsheet/client";

const baseUrl = process.env.HTTP_URL;

export const transports = {
  "Connect, binary": (more) => createConnectTransport({ baseUrl, useBinaryFormat: true, ...more }),
  "Connect, JSON": (more) =>
    createConnectTransport({ baseUrl, jsonOptions: { registry }, ...more }),
  "gRPC-Web": (more) => createGrpcWebTransport({ baseUrl, ...more }),
  gRPC: (more) => createGrpcTransport({ baseUrl: `http://${process.env.GRPC_ADDRESS}`, ...more }),
};

export async function guest(transport, options) {
  const client = new Client(transport, options);
  await client.createPlayer("Red");
  return client;
}

/** The id of a new game, in which the client has seat 0. */
export async function host(client, terms = {}) {
  const { game } = await client.games.createGame({ gameType: "duel", seatCount: 2, ...terms });
  await client.games.joinGame({ gameId: game.id });
  return game.id;
}

/** Makes the first legal move until the end. Returns the last game and all the events seen. */
export async function playOut(client, gameId, options) {
  const seen = { events: [] };
  for await (const { events, game } of client.watchGame(gameId, options)) {
    seen.events.push(...events);
    seen.game = game;
    if (game.legalMoves.length) await client.move(game, game.legalMoves[0]);
  }
  return seen;
}
