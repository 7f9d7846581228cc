// node players.js PORT GAMES PACE WARMUP SECONDS: keeps matches going, each with both players
// connected and one move in flight. Prints a line after the warm-up, and then the seconds that
// each move took, as JSON. Creating and joining go on throughout, as in `rapsheet bench`.
const { once } = require("node:events");
const { setTimeout: wait } = require("node:timers/promises");
const { io } = require("socket.io-client");
const { game, script } = require("./game");

const [port, games, pace, warmup, seconds] = process.argv.slice(2).map(Number);
const origin = `http://127.0.0.1:${port}`;
const latencies = [];

async function lobby(path, request) {
  const response = await fetch(`${origin}/games/${game.name}/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(request),
  });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.json();
}

async function takeSeat(socket, match, playerID) {
  const { playerCredentials } = await lobby(`${match}/join`, { playerID, playerName: "Guest" });
  socket.emit("sync", match, playerID, playerCredentials, 2);
  await once(socket, "matchData"); // from now on, the socket gets the match's updates
  return { socket, playerID, credentials: playerCredentials };
}

// Resolves when the mover has the state that follows the move.
function move({ socket, playerID, credentials }, match, version, { type, args }) {
  return new Promise((resolve) => {
    socket.on("update", function check(updated, state) {
      if (updated !== match || state._stateID <= version) return;
      socket.off("update", check);
      resolve();
    });
    const payload = { type, args, playerID, credentials };
    socket.emit("update", { type: "MAKE_MOVE", payload }, version, match, playerID);
  });
}

async function keepPlaying() {
  const options = { forceNew: true, transports: ["websocket"] };
  const sockets = [0, 1].map(() => io(`${origin}/${game.name}`, options));
  for (const socket of sockets) socket.on("disconnect", () => process.exit(1));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  for (;;) {
    const { matchID } = await lobby("create", { numPlayers: 2 });
    const players = [];
    for (const socket of sockets) players.push(await takeSeat(socket, matchID, `${players.length}`));
    for (const [version, step] of script.entries()) {
      if (pace) await wait(Math.random() * 2000 * pace);
      const sent = performance.now();
      await move(players[step.seat], matchID, version, step);
      latencies.push((performance.now() - sent) / 1000);
    }
  }
}

async function measure() {
  await wait(warmup * 1000);
  latencies.length = 0;
  console.log("measuring");
  await wait(seconds * 1000);
  process.stdout.write(`${JSON.stringify(latencies)}\n`, () => process.exit());
}

for (let n = 0; n < games; n++) keepPlaying();
measure();
