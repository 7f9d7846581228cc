// Checks the chain, the draws, the players' consent and the seal of a rapsheet export, as
// docs/audit-format.md specifies them. It needs Node 20 and nothing else. It knows no game, so it
// checks no rules, and of an event's readable form only the dice. It checks no ledger proof.
//
//   node check.mjs FILE[.gz] [PUBLIC_KEY_IN_HEX]
//
// Exits 0 if the game holds, 1 if it does not, 2 if it cannot be checked, 3 if it holds so far.

import { createHash, createHmac, createPublicKey, verify } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

const NOTHING = Buffer.alloc(0);
const TABLE = "type.googleapis.com/rapsheet.v1.";

function must(holds, problem) {
  if (!holds) throw new Error(problem);
}

// Notation

function u32(number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(number);
  return bytes;
}

const frame = (...parts) =>
  Buffer.concat(
    parts.map((part) => Buffer.from(part)).flatMap((bytes) => [u32(bytes.length), bytes]),
  );
const sha = (bytes) => createHash("sha256").update(bytes).digest();
const hmac = (key, bytes) => createHmac("sha256", key).update(bytes).digest();

function decode(text, encoding) {
  const bytes = Buffer.from(text, encoding);
  must(bytes.toString(encoding) === text, `a value is not canonical ${encoding}`);
  return bytes;
}

// Protobuf, as far as the page's messages need it

class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get more() {
    return this.at < this.bytes.length;
  }

  take(length) {
    must(this.at + length <= this.bytes.length, "a message is cut short");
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

function parse(bytes) {
  const fields = new Map();
  for (const reader = new Reader(bytes); reader.more; ) {
    const tag = reader.varint();
    const [field, wire] = [tag >>> 3, tag & 7];
    must([0, 1, 2, 5].includes(wire), "a message is not protobuf");
    const value =
      wire === 0 ? reader.varint() : reader.take(wire === 2 ? reader.varint() : wire === 1 ? 8 : 4);
    if (!fields.has(field)) fields.set(field, []);
    fields.get(field).push(value);
  }
  const all = (field) => fields.get(field) ?? [];
  return {
    all,
    number: (field) => all(field).at(-1) ?? 0,
    bytes: (field) => all(field).at(-1) ?? NOTHING,
    message: (field) => parse(Buffer.concat(all(field))),
    numbers: (field) =>
      all(field).flatMap((value) => (Buffer.isBuffer(value) ? unpack(value) : value)),
  };
}

function unpack(bytes) {
  const numbers = [];
  for (const reader = new Reader(bytes); reader.more; ) numbers.push(reader.varint());
  return numbers;
}

// The chain

function readEvent(line) {
  const bytes = decode(line.public, "base64");
  const envelope = parse(bytes);
  const type = envelope.message(4).bytes(1).toString();
  return {
    line,
    bytes,
    envelope,
    tableType: type.startsWith(TABLE) ? type.slice(TABLE.length) : null,
    payload: parse(envelope.message(4).bytes(2)),
    parts: line.hidden.map((part) => ({
      digest: decode(part.digest, "hex"),
      data: decode(part.data, "base64"),
    })),
  };
}

function checkLink(game, { line, bytes, envelope, tableType, parts }) {
  const digests = parts.map((part) => part.digest);
  game.hash = sha(frame("rapsheet/1/event", game.id, game.hash, bytes, ...digests));
  must(line.version === game.version && envelope.number(1) === game.version, "it is out of order");
  must(
    line.hash === game.hash.toString("hex"),
    "its hash does not follow from its bytes and the hash before",
  );
  must(envelope.number(2) >= game.millis, "its time runs backwards");
  must(envelope.all(9).length === parts.length, "it has not one audience for each hidden part");
  for (const { digest, data } of parts) {
    must(
      !data.length || sha(frame("rapsheet/1/hidden", data)).equals(digest),
      "a hidden part has another digest",
    );
  }
  must(
    (tableType === "GameCreated") === (game.version === 1),
    "the first event, and no other, is GameCreated",
  );
  must(
    !tableType || parts.length === (game.version === 1 ? 1 : 0),
    "it has the wrong number of hidden parts",
  );
  must(!game.finished, "it follows GameFinished");
  game.millis = envelope.number(2);
  game.endsCommand = envelope.number(5) !== 0;
  game.finished = tableType === "GameFinished";
  game.withheld ||= parts.some((part) => !part.data.length);
}

function checkEnding(game) {
  must(game.endsCommand, "the last command is cut off");
  if (game.finished) must(!game.withheld, "a finished game withholds a hidden part");
  else must(!game.seed, "an unfinished game has its seed open");
}

// The draws

const commitment = (game, n, nonce) => sha(frame("rapsheet/1/commit", game.id, u32(n), nonce));

function commit(game, promised) {
  game.commitment = promised;
  if (!game.seed) return;
  const nonce = hmac(game.seed, frame("rapsheet/1/nonce", game.id, u32(game.draws)));
  must(
    commitment(game, game.draws, nonce).equals(promised),
    "its commitment does not derive from the seed",
  );
}

function followTable(game, { tableType, payload, envelope, parts }) {
  const seat = () => payload.number(1);
  if (tableType === "GameCreated") {
    must(payload.bytes(1).toString() === game.type, "its game type is not the header's");
    if (parts[0].data.length) game.seed = parse(parts[0].data).message(2).bytes(11);
    must(!game.seed || game.seed.length === 32, "the seed is not 32 bytes");
    commit(game, payload.bytes(10));
  }
  if (["PlayerJoined", "BotAdded", "PlayerLeft", "GameStarted"].includes(tableType)) {
    must(!game.clientSeeds, "the game has started already");
  }
  if (tableType === "SeatsReserved") {
    must(game.version === 2, "it reserves seats too late");
    game.reserved = payload.all(1);
  }
  if (tableType === "PlayerJoined" && game.reserved) {
    must(game.reserved[seat()]?.equals(payload.bytes(2)), "the seat is not reserved for them");
  }
  if (tableType === "SeatDeclined") {
    const own = game.reserved?.[seat()]?.equals(envelope.bytes(3));
    must(own && !game.clientSeeds, "the seat is not theirs to decline");
  }
  if (tableType === "PlayerJoined") game.seats.set(seat(), payload.bytes(3));
  if (tableType === "BotAdded") game.seats.set(seat(), NOTHING);
  if (tableType === "PlayerLeft") game.seats.delete(seat());
  if (tableType === "GameStarted") {
    game.clientSeeds = [...game.seats].sort(([a], [b]) => a - b).map(([, seed]) => seed);
  }
}

function* words(game, nonce) {
  for (let b = 0; ; b++) {
    const block = hmac(
      nonce,
      frame("rapsheet/1/draw", game.id, u32(game.draws), u32(b), ...game.clientSeeds),
    );
    for (let at = 0; at < block.length; at += 4) yield block.readUInt32BE(at);
  }
}

function outcome(source, bound) {
  for (;;) {
    const word = source.next().value;
    if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
  }
}

function checkDraw(game, { envelope }) {
  must(
    game.clientSeeds || !(envelope.all(7).length || envelope.number(8)),
    "it draws before the game starts",
  );
  if (!envelope.all(7).length) return;
  const draw = envelope.message(7);
  const [nonce, bounds] = [draw.bytes(2), draw.numbers(4)];
  must(draw.number(1) === game.draws, `its draw is not number ${game.draws}`);
  must(
    commitment(game, game.draws, nonce).equals(game.commitment),
    "its nonce is not the one committed to",
  );
  must(
    bounds.length && bounds.every((bound) => bound > 0 && bound < 2 ** 32),
    "its draw has no usable bounds",
  );
  const source = words(game, nonce);
  const due = bounds.map((bound) => outcome(source, bound));
  must(
    `${draw.numbers(5)}` === `${due}`,
    `its draw does not follow from its nonce, which gives ${due}`,
  );
  game.draws += 1;
  commit(game, draw.bytes(3));
}

// Without the game's .proto files, `rolled` can only be found in the readable form.
function checkDice(_, { line, envelope }) {
  const rolled = line.readable.payload.rolled;
  if (rolled === undefined) return;
  const draw = envelope.message(7);
  must(
    draw.numbers(4).every((bound) => bound === 6),
    "its dice have not six sides",
  );
  must(`${rolled}` === `${draw.numbers(5).map((n) => n + 1)}`, "its dice are not those drawn");
}

function checkSalts(game, { parts }) {
  for (const [p, { data }] of parts.entries()) {
    if (!game.seed || !data.length) continue;
    const salt = hmac(
      game.seed,
      frame("rapsheet/1/salt", game.id, u32(game.version), u32(p)),
    ).subarray(0, 16);
    must(parse(data).bytes(1).equals(salt), "a salt does not derive from the seed");
  }
}

// Consent

const BARRIERS = ["SeatResigned", "ClockExpired", "TurnTimedOut", "PlayerRemoved", "SeatReplaced", "SeatForfeited", "Paused"];
const KEEP_REQUEST = [
  "TakebackRequested",
  "TakebackAnswered",
  "Proposed",
  "ProposalAnswered",
  "ResumeRequested",
  "Resumed",
  "TimeGiven",
  "AutopilotSet",
  "TimeGivenBack",
  "RollbackNoted",
];
const [FORFEIT, BOT] = [1, 2];

function checkConsent(game, { tableType, payload, envelope }) {
  if (!tableType) return;
  const { terms, request, previous } = game;
  const [seat, actor] = [payload.number(1), envelope.bytes(3).toString()];
  const own = actor !== "" && game.players.get(seat) === actor;
  if (tableType === "TermsSet") must(!game.created, "it sets terms after the game was created");
  if (tableType === "ClockExpired" || tableType === "TimeGivenBack") {
    must(terms.all(1).length, "the game has no clock");
  }
  if (tableType === "TimeGivenBack") {
    const passed = envelope.number(2) - previous.envelope.number(2);
    must(payload.number(1) <= passed, "it gives back more time than has passed");
  }
  if (tableType === "SeatForfeited") {
    must(!actor && game.started, "only the server forfeits a seat, and only after the start");
  }
  if (tableType === "PlayerKicked") {
    const allowed = !game.started && ["", game.host].includes(actor);
    must(allowed, "only the host or the server removes a player, and only before the start");
  }
  if (tableType === "PlayerJoined") {
    must(!game.kicked.has(payload.bytes(2).toString()), "it seats a player who was removed");
  }
  if (tableType === "AutopilotSet") {
    const expired = previous.tableType === "ClockExpired" && previous.payload;
    must(
      expired && expired.number(1) === seat && expired.number(2) === BOT
        ? terms.message(1).number(4) === BOT
        : own && (terms.number(2) || !payload.bytes(2).length),
      "the player or the terms do not allow this autopilot",
    );
  }
  if (tableType === "TakebackRequested") {
    const [to, asked] = [payload.number(2), payload.numbers(3)];
    must(own && terms.number(3), "the player or the terms do not allow this takeback");
    must(game.earliest <= to && to < game.version, "it goes back too far");
    const news = [...game.lastNews].some(([source, at]) => source !== actor && at > to);
    const unasked = ([n, player]) => player && player !== actor && !asked.includes(n);
    must(!news || ![...game.players].some(unasked), "it does not ask every player");
  }
  const botDeclines = tableType === "ProposalAnswered" && !payload.number(2) && !game.players.get(seat);
  if (["TakebackAnswered", "ProposalAnswered"].includes(tableType) && !botDeclines) {
    const isAsked = request?.answer === tableType && request.unanswered.has(seat);
    must(own && isAsked, "it is not the answer of a player who was asked");
  }
  if (tableType === "TakenBack") {
    must(
      request?.seat === seat && request.to === payload.number(2) && !request.unanswered.size,
      "not every player has agreed to this takeback",
    );
  }
}

function followConsent(game, event) {
  const { tableType, payload, envelope, parts } = event;
  const [seat, players] = [payload.number(1), game.players];
  const asks = ["TakebackRequested", "Proposed"].includes(tableType);
  const unanswered = new Set(asks ? payload.numbers(3) : []);
  if (!KEEP_REQUEST.includes(tableType)) game.request = null;
  if (BARRIERS.includes(tableType) || tableType === "GameStarted") game.earliest = game.version;
  if (envelope.all(7).length || envelope.number(8) || parts.length) {
    game.lastNews.set("", game.version);
  } else if (!tableType) game.lastNews.set(envelope.bytes(3).toString(), game.version);
  switch (tableType) {
    case "GameCreated":
      [game.host, game.kicked] = [payload.bytes(4).toString(), new Set()];
      break;
    case "PlayerKicked":
      game.kicked.add(payload.bytes(2).toString());
      break;
    case "TermsSet":
      game.terms = payload;
      break;
    case "PlayerJoined":
    case "SeatReplaced":
      players.set(seat, payload.bytes(2).toString());
      break;
    case "BotAdded":
    case "SeatForfeited":
    case "SeatResigned":
      players.set(seat, "");
      break;
    case "ClockExpired":
      if (payload.number(2) === FORFEIT) players.set(seat, "");
      break;
    case "PlayerRemoved":
      if (payload.all(2).length) players.set(payload.number(2), "");
      break;
    case "PlayerLeft":
      players.delete(seat);
      break;
    case "GameStarted":
      game.started = true;
      game.players = new Map([...players].sort(([a], [b]) => a - b).map(([, id], n) => [n, id]));
      break;
    case "TakebackRequested":
      game.request = { answer: "TakebackAnswered", seat, to: payload.number(2), unanswered };
      break;
    case "Proposed":
      game.request = { answer: "ProposalAnswered", proposal: payload, unanswered };
      break;
    case "TakebackAnswered":
    case "ProposalAnswered":
      if (payload.number(2)) game.request.unanswered.delete(seat);
      else game.request = null;
  }
  game.previous = event;
  game.created ||= game.endsCommand;
}

// Agreements

const [DRAW, ABORT, PAUSE] = [1, 2, 3];
const ENDINGS = new Map([
  ["agreed_draw", DRAW],
  ["aborted", ABORT],
]);

function checkAgreements(game, { tableType, payload, envelope }) {
  const { terms, request, previous, pause } = game;
  const beginsCommand = previous?.envelope.number(5);
  if (!tableType) return must(!(pause && beginsCommand), "it is a move in a pause");
  const people = [...game.players].filter(([, player]) => player).map(([n]) => n);
  const [seat, now] = [payload.number(1), envelope.number(2)];
  const own = people.includes(seat) && game.players.get(seat) === envelope.bytes(3).toString();
  const others = people.filter((n) => n !== seat);
  const allowed = own && (game.byPlayers || terms.number(10));
  const agreed = request?.unanswered.size ? undefined : request?.proposal;
  const isEarlyAbort = (proposal) =>
    game.byPlayers && game.unmoved.size && proposal.number(2) === ABORT && !proposal.numbers(3).length;
  switch (tableType) {
    case "Proposed": {
      must(allowed, "the player or the terms do not allow this proposal");
      const asked = new Set(payload.numbers(3));
      const asksAll = asked.size === others.length && others.every((n) => asked.has(n));
      return must(asksAll || isEarlyAbort(payload), "it does not ask every other player");
    }
    case "Paused":
      return must(
        agreed?.number(2) === PAUSE && payload.number(1) === now + agreed.number(4),
        "not every player has agreed to this pause",
      );
    case "ResumeRequested":
      return must(own && pause, "it is not a player's own word in a pause");
    case "Resumed":
      return must(
        pause && (now >= pause.end || people.every((n) => pause.ready.has(n))),
        "the pause is not over, and not every player is ready",
      );
    case "TurnTimedOut":
    case "ClockExpired":
      return must(!pause, "time runs out in a pause");
    case "FirstMoveMissed":
      must(!pause, "time runs out in a pause");
      return must(
        terms.all(1).length && game.byPlayers && game.unmoved.has(seat),
        "the seat has moved, or the terms do not allow this abort",
      );
    case "TimeGiven":
      must(allowed && terms.all(1).length, "the player or the terms do not allow this gift of time");
      return must(others.includes(payload.number(2)), "it does not give the time to another player");
    case "TimeRenewed":
      return must(
        !own && previous.tableType === "TakenBack" && previous.payload.number(1) === seat,
        "it does not follow a takeback that a rival granted",
      );
    case "GameFinished": {
      const kind = ENDINGS.get(payload.message(1).bytes(2).toString());
      if (!kind || !(previous.tableType || beginsCommand)) return; // the rules may have ended it
      const allArePeople = people.length > 1 && !game.bots.size;
      return must(
        previous.tableType === "FirstMoveMissed"
          ? kind === ABORT
          : agreed?.number(2) === kind && (allArePeople || isEarlyAbort(agreed)),
        "not every player has agreed to this ending",
      );
    }
  }
}

function followAgreements(game, { tableType, payload, envelope }) {
  const { bots, unmoved, players } = game;
  if (!tableType) {
    const mover = game.previous.envelope.number(5) && envelope.bytes(3).toString();
    for (const [n, player] of players) if (mover && player === mover) unmoved.delete(n);
    return;
  }
  const seat = payload.number(tableType === "PlayerRemoved" ? 2 : 1);
  switch (tableType) {
    case "SeatsReserved":
      game.byPlayers = payload.number(10) !== 0;
      break;
    case "TermsSet":
      game.byPlayers ||= payload.bytes(5).length > 0 || payload.number(7) !== 0;
      break;
    case "GameStarted":
      for (const [n, [, player]] of [...players].sort(([a], [b]) => a - b).entries()) {
        unmoved.add(n);
        if (!player) bots.add(n);
      }
      break;
    case "SeatReplaced":
      if (payload.bytes(2).length) bots.delete(seat);
      else bots.add(seat);
      break;
    case "SeatResigned":
    case "PlayerRemoved":
    case "SeatForfeited":
      bots.delete(seat);
      unmoved.delete(seat);
      break;
    case "TurnTimedOut":
    case "ClockExpired":
      unmoved.delete(seat);
      break;
    case "Paused":
      game.pause = { end: payload.number(1), ready: new Set() };
      break;
    case "ResumeRequested":
      game.pause.ready.add(seat);
      break;
    case "Resumed":
      game.pause = null;
  }
}

// The seal

function checkSeal(game, seal, trustedKey) {
  must(seal, "it is missing");
  must(seal.game_id === game.id, "it is another game's");
  must(
    seal.version === game.version && seal.head_hash === game.hash.toString("hex"),
    "it is not on the last event",
  );
  const raw = decode(seal.public_key, "hex");
  must(seal.key_id === sha(raw).subarray(0, 8).toString("hex"), "its key id is not its key's");
  const key = createPublicKey({
    format: "jwk",
    key: { kty: "OKP", crv: "Ed25519", x: raw.toString("base64url") },
  });
  const signed = frame("rapsheet/1/seal", game.id, u32(game.version), game.hash);
  must(verify(null, signed, key, decode(seal.signature, "hex")), "the signature is false");
  must(
    trustedKey === undefined || trustedKey.toLowerCase() === seal.public_key,
    "it is by another key",
  );
}

// The file

function readExport(path) {
  let bytes = readFileSync(path);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b)
    bytes = gunzipSync(bytes, { maxOutputLength: 2 ** 26 });
  const texts = new TextDecoder("utf-8", { fatal: true }).decode(bytes).match(/\S[^\n]*/g) ?? [];
  const [header, ...lines] = texts.map((text) => JSON.parse(text));
  must(
    header?.format === "rapsheet-export" && header.format_version === 1,
    "it has no such header",
  );
  must(/^[!-~]{1,128}$/.test(header.game_id), "its game id is malformed");
  const seal = lines.at(-1)?.seal && lines.pop().seal;
  return { header, lines, seal };
}

const STEPS = [
  checkLink,
  followTable,
  checkDraw,
  checkDice,
  checkSalts,
  checkConsent,
  checkAgreements,
  followAgreements,
  followConsent,
];

function check({ header, lines, seal }, trustedKey) {
  const game = {
    id: header.game_id,
    type: header.game_type,
    version: 0,
    hash: NOTHING,
    millis: 0,
    draws: 0,
    seats: new Map(),
    players: new Map(),
    terms: parse(NOTHING),
    lastNews: new Map(),
    byPlayers: true,
    bots: new Set(),
    unmoved: new Set(),
  };
  let place;
  try {
    for (const line of lines) {
      place = `event ${++game.version}`;
      const event = readEvent(line);
      for (const step of STEPS) step(game, event);
    }
    place = "the end";
    checkEnding(game);
    place = "the seal";
    checkSeal(game, seal, trustedKey);
  } catch (error) {
    return [1, `does not hold: ${place}: ${error.message}`];
  }
  const origin = trustedKey === undefined ? " (origin unchecked)" : "";
  const facts = `${game.version} events, ${game.draws} draws, sealed by ${seal.key_id}${origin}`;
  return game.finished ? [0, `holds: ${facts}`] : [3, `holds so far: ${facts}`];
}

function main(path, trustedKey, ...more) {
  if (!path || more.length) return [2, "usage: node check.mjs FILE [PUBLIC_KEY_IN_HEX]"];
  // A verifier key stands for one ledger, and would be taken for a check of the proof.
  if (trustedKey !== undefined && !/^[0-9a-f]{64}$/i.test(trustedKey))
    return [2, "the key must be 64 hex digits; for a verifier key, use rapsheet verify"];
  try {
    const [exitCode, verdict] = check(readExport(path), trustedKey);
    const hasProof = existsSync(`${path}.tlog-proof`);
    return [exitCode, hasProof ? `${verdict}; its ledger proof is not checked` : verdict];
  } catch (error) {
    return [2, `no export of version 1: ${error.message}`];
  }
}

const [exitCode, verdict] = main(...process.argv.slice(2));
console.log(verdict.replace(/[^ -~]/g, "?")); // a parser's message may quote the file
process.exitCode = exitCode;
