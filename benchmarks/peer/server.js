// node server.js PORT REDIS_PORT: hosts the game on loopback, and prints a line once it listens.
const { Async } = require("boardgame.io/internal");
const { Server } = require("boardgame.io/server");
const Redis = require("ioredis");
const { game } = require("./game");

const [port, redisPort] = process.argv.slice(2).map(Number);
const redis = new Redis(redisPort, "127.0.0.1", { enableAutoPipelining: true });
const { parse, stringify } = JSON;

// boardgame.io ships no store for Redis. This one is as cheap as can be: it checks no version.
class Store extends Async {
  connect() {
    return redis.ping();
  }

  createMatch(match, { initialState, metadata }) {
    const first = stringify(initialState);
    return redis.mset({
      [`state:${match}`]: first,
      [`initialState:${match}`]: first,
      [`metadata:${match}`]: stringify(metadata),
    });
  }

  setMetadata(match, metadata) {
    return redis.set(`metadata:${match}`, stringify(metadata));
  }

  setState(match, state, entries) {
    const writes = [redis.set(`state:${match}`, stringify(state))];
    if (entries?.length) writes.push(redis.rpush(`log:${match}`, entries.map((e) => stringify(e))));
    return Promise.all(writes);
  }

  async fetch(match, asked) {
    const parts = Object.keys(asked).filter((part) => asked[part]);
    const read = async (part) => {
      const key = `${part}:${match}`;
      if (part === "log") return [part, (await redis.lrange(key, 0, -1)).map((e) => parse(e))];
      return [part, parse(await redis.get(key)) ?? undefined];
    };
    return Object.fromEntries(await Promise.all(parts.map(read)));
  }
}

// boardgame.io only logs a refused move, whose match would then stall and spoil the figures.
console.error = (...words) => {
  console.warn(...words);
  process.exit(1);
};

const server = Server({ games: [game], db: new Store(), origins: [] });
server.run({ port: { port, host: "127.0.0.1" } }).then(() => console.log("listening"));
