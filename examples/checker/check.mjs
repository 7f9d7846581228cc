// Checks the chain, the draws and the seal of a rapsheet export, as docs/audit-format.md specifies
// them. It needs Node 20 and nothing else. It knows no game, so it checks no rules, and takes the
// dice from an event's readable form.
//
//   node check.mjs FILE [PUBLIC_KEY_IN_HEX]
//
// Exits 0 if the game holds, 1 if it does not, 2 if the file is no export, 3 if it holds so far.
import { createHash, createHmac, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";

const EMPTY = Buffer.alloc(0);
const TABLE_EVENT = "type.googleapis.com/rapsheet.v1.";

const hex = (text) => Buffer.from(text, "hex");
const base64 = (text) => Buffer.from(text, "base64");
const sha = (data) => createHash("sha256").update(data).digest();
const hmac = (key, data) => createHmac("sha256", key).update(data).digest();

function u32(number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(number);
  return bytes;
}

function frame(...parts) {
  return Buffer.concat(parts.map((part) => Buffer.from(part)).flatMap((b) => [u32(b.length), b]));
}

function need(holds, complaint) {
  if (!holds) throw new Error(complaint);
}

// Just enough protobuf: varints and length-delimited fields.
class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get more() {
    return this.at < this.bytes.length;
  }

  take(length) {
    need(this.at + length <= this.bytes.length, "its bytes are cut off");
    return this.bytes.subarray(this.at, (this.at += length));
  }

  varint() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const [byte] = this.take(1);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }
}

function unpacked(value) {
  if (typeof value === "number") return [value];
  const numbers = [];
  for (const reader = new Reader(value); reader.more; ) numbers.push(reader.varint());
  return numbers;
}

function parse(bytes) {
  const fields = [];
  for (const reader = new Reader(bytes); reader.more; ) {
    const tag = reader.varint();
    need(tag % 8 === 0 || tag % 8 === 2, "its bytes have a field of an unknown kind");
    fields.push([tag >>> 3, tag % 8 === 0 ? reader.varint() : reader.take(reader.varint())]);
  }
  const all = (number) => fields.filter(([n]) => n === number).map(([, value]) => value);
  return {
    all,
    number: (number) => all(number).at(-1) ?? 0,
    numbers: (number) => all(number).flatMap(unpacked),
    bytes: (number) => all(number).at(-1) ?? EMPTY,
    message: (number) => parse(Buffer.concat(all(number))),
  };
}

class Game {
  version = 0;
  head = EMPTY;
  time = 0;
  seats = new Map();
  draws = 0;
  seed = EMPTY;
  finished = false;
  withheld = false;

  constructor(header) {
    this.id = header.game_id;
    this.type = header.game_type;
  }

  see(line) {
    const envelope = parse(base64(line.public));
    this.checkLink(line, envelope);
    const outcomes = envelope.all(7).length ? this.checkDraw(envelope.message(7)) : [];
    const { rolled } = line.readable.payload;
    if (rolled) {
      need(`${rolled}` === `${outcomes.map((outcome) => outcome + 1)}`, "its dice are not its draw");
      need(envelope.message(7).numbers(4).every((bound) => bound === 6), "a die lacks six faces");
    }
    this.follow(envelope.message(4), line.hidden);
    this.version += 1;
    this.atRest = envelope.number(5) === 1;
  }

  checkLink(line, envelope) {
    const next = this.version + 1;
    need(line.version === next && envelope.number(1) === next, "it is out of order");
    need(!this.finished, "it follows the end");
    need(envelope.number(2) >= this.time, "time runs back");
    need(envelope.all(9).length === line.hidden.length, "it miscounts its hidden parts");
    for (const { digest, data } of line.hidden) {
      const opened = sha(frame("rapsheet/1/hidden", base64(data)));
      need(!data || opened.equals(hex(digest)), "a hidden part does not give its digest");
      this.withheld ||= !data;
    }
    const digests = line.hidden.map(({ digest }) => hex(digest));
    this.head = sha(frame("rapsheet/1/event", this.id, this.head, base64(line.public), ...digests));
    need(this.head.toString("hex") === line.hash, "its hash is wrong");
    this.time = envelope.number(2);
  }

  follow(payload, hidden) {
    const url = payload.bytes(1).toString();
    const type = url.startsWith(TABLE_EVENT) ? url.slice(TABLE_EVENT.length) : undefined;
    need((type === "GameCreated") === (this.version === 0), "GameCreated must be first, and once");
    if (!type) return;
    need(hidden.length === (this.version === 0 ? 1 : 0), "it hides the wrong number of parts");
    const event = parse(payload.bytes(2));
    if (type === "GameCreated") {
      need(event.bytes(1).toString() === this.type, "the header names another game type");
      this.seed = parse(parse(base64(hidden[0].data)).bytes(2)).bytes(11);
      this.commit(0, event.bytes(10));
    }
    if (type === "PlayerJoined") this.seats.set(event.number(1), event.bytes(3));
    if (type === "BotAdded") this.seats.set(event.number(1), EMPTY);
    if (type === "PlayerLeft") this.seats.delete(event.number(1));
    if (type === "GameFinished") this.finished = true;
    if (type === "GameStarted") {
      need(!this.clientSeeds, "the game starts twice");
      this.clientSeeds = [...this.seats].sort(([a], [b]) => a - b).map(([, seed]) => seed);
    }
  }

  commitmentTo(number, nonce) {
    return sha(frame("rapsheet/1/commit", this.id, u32(number), nonce));
  }

  commit(number, commitment) {
    if (this.seed.length) {
      const nonce = hmac(this.seed, frame("rapsheet/1/nonce", this.id, u32(number)));
      need(this.commitmentTo(number, nonce).equals(commitment), "a nonce is not from the seed");
    }
    this.commitment = commitment;
  }

  *words(number, nonce) {
    for (let index = 0; ; index++) {
      const parts = [this.id, u32(number), u32(index), ...this.clientSeeds];
      const block = hmac(nonce, frame("rapsheet/1/draw", ...parts));
      for (let at = 0; at < block.length; at += 4) yield block.readUInt32BE(at);
    }
  }

  checkDraw(draw) {
    const [number, nonce, bounds] = [draw.number(1), draw.bytes(2), draw.numbers(4)];
    need(this.clientSeeds, "it draws before the start");
    need(number === this.draws++, "its draw is out of order");
    need(this.commitmentTo(number, nonce).equals(this.commitment), "its nonce was not committed to");
    need(bounds.length && bounds.every((b) => b > 0 && b < 2 ** 32), "its bounds are impossible");
    const words = this.words(number, nonce);
    const outcomes = bounds.map((bound) => {
      for (;;) {
        const word = words.next().value;
        if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
      }
    });
    need(`${outcomes}` === `${draw.numbers(5)}`, "its draw does not follow from its nonce");
    this.commit(number + 1, draw.bytes(3));
    return outcomes;
  }

  checkEnd(seal, trustedKey) {
    need(seal, "there is no seal");
    need(this.atRest, "the last command is cut off");
    need(this.finished ? !this.withheld : !this.seed.length, "secrets open at the end, and only then");
    need(seal.game_id === this.id, "the seal is another game's");
    need(seal.version === this.version, "the seal is for another version");
    need(seal.head_hash === this.head.toString("hex"), "the seal is for another history");
    need(seal.key_id === sha(hex(seal.public_key)).toString("hex", 0, 8), "the key id is wrong");
    need(!trustedKey || trustedKey === seal.public_key, "the seal is by another key");
    const jwk = { kty: "OKP", crv: "Ed25519", x: hex(seal.public_key).toString("base64url") };
    const sealed = frame("rapsheet/1/seal", this.id, u32(this.version), this.head);
    const key = createPublicKey({ key: jwk, format: "jwk" });
    need(verify(null, sealed, key, hex(seal.signature)), "the signature is false");
  }
}

function check(file, trustedKey) {
  let header, lines;
  try {
    const texts = readFileSync(file, "utf8").split("\n");
    [header, ...lines] = texts.filter((text) => text.trim()).map((text) => JSON.parse(text));
    need(header?.format === "rapsheet-export" && header.format_version === 1, "wrong header");
  } catch (error) {
    return [2, `no export of version 1: ${error.message}`];
  }
  const seal = lines.at(-1)?.seal && lines.pop().seal;
  const game = new Game(header);
  try {
    for (const line of lines) game.see(line);
    game.checkEnd(seal, trustedKey);
  } catch (error) {
    const where = game.version < lines.length ? `event ${game.version + 1}: ` : "";
    return [1, `does not hold: ${where}${error.message}`];
  }
  const origin = trustedKey ? "" : " (origin unchecked)";
  const facts = `${game.version} events, ${game.draws} draws, sealed by ${seal.key_id}${origin}`;
  return game.finished ? [0, `holds: ${facts}`] : [3, `holds so far: ${facts}`];
}

const [file, trustedKey] = process.argv.slice(2);
const [code, verdict] = file ? check(file, trustedKey) : [2, "usage: check.mjs FILE [PUBLIC_KEY]"];
console.log(verdict);
process.exitCode = code;
