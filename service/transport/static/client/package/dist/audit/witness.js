import { equals, isMessage } from "@bufbuild/protobuf";
import { HiddenFieldsSchema } from "../gen/rapsheet/v1/envelope_pb.js";
import { ResultSchema } from "../gen/rapsheet/v1/game_pb.js";
import * as table from "../gen/rapsheet/v1/table_pb.js";
import { AgreementChecker } from "./agreements.js";
import { sameBytes } from "./bytes.js";
import { checkShown, isOpen, parse, readEntry, readEnvelope, requireSame, typeNameOf, } from "./entry.js";
import { Cheating } from "./errors.js";
import { commitmentTo, decidingWords, eventHash, nonceOf, saltOf } from "./hashes.js";
const SEED_BYTES = 32;
const NOTHING = new Uint8Array();
/**
 * Checks a game's hash chain, public draws and agreements, without its rules. Pass it each event
 * once, from version 1. It throws `Cheating` at a bad one.
 */
export class Witness {
    gameId;
    version = 0;
    headHash = NOTHING;
    /** The seed that you joined with: the game must not start without it. Clear it if you leave. */
    clientSeed;
    /** In seat order, once the game has started. Takebacks and replaced seats do not change them. */
    clientSeeds;
    /** The game's seed, if the first event's hidden part was open. */
    seed;
    finished = false;
    /** By the version of their event. */
    draws = new Map();
    /** Payload types that `registry` lacked. Their hashes and draws were checked, their dice not. */
    unknownTypes = new Set();
    seats = new Map();
    agreements = new AgreementChecker();
    host = "";
    /** The client seed of each player who was removed before the start, by their id. */
    removed = new Map();
    reserved;
    result;
    pending = { commitment: NOTHING, committedAt: 0 };
    unixMillis = 0n;
    constructor(gameId, options = {}) {
        this.gameId = gameId;
        this.clientSeed = options.clientSeed;
    }
    /** Whether the player who gave `clientSeed` was removed before the start. */
    get kicked() {
        const own = this.clientSeed;
        return !!own?.length && [...this.removed.values()].some((seed) => sameBytes(seed, own));
    }
    /** Checks an event from the API, and that its other fields agree with its hashed bytes. */
    see(event) {
        this.require("it is out of order", this.version + 1, event.version);
        const entry = this.read(event);
        checkShown(event, entry);
        this.accept(entry);
    }
    /** Checks an update's events, and that its game has their head and their result. */
    seeUpdate({ events, game }) {
        for (const event of events)
            this.see(event);
        if (game.version > this.version)
            throw this.cheating("it is missing", "an event", "none");
        const what = "the game's head is not its last event";
        requireSame(undefined, what, this.version, game.version);
        requireSame(undefined, what, this.headHash, game.headHash);
        // Or a forged removal would rid the server of your seed. Only an admin can seat you again.
        if (this.kicked && this.clientSeeds && game.yourSeat !== undefined && !game.casual) {
            const what = "you have a seat, though the log removed you";
            throw new Cheating(undefined, what, "none", game.yourSeat);
        }
        // A description is in the caller's language, so it need not be the one that was hashed.
        const [hashed, shown] = [this.result, game.result].map((result) => result && { ...result, description: "" });
        if (hashed && shown ? !equals(ResultSchema, hashed, shown) : hashed !== shown) {
            const [expected, found] = [hashed, shown].map((each) => JSON.stringify(each));
            throw new Cheating(undefined, "the game's result is not that of its events", expected, found);
        }
    }
    /** Checks an event from an export. */
    seeRecord(record) {
        const entry = this.read(record);
        this.accept(entry);
        return entry;
    }
    read(record) {
        const envelope = readEnvelope(this.version + 1, record);
        const digests = record.hiddenParts.map((part) => part.digest);
        const hash = eventHash(this.gameId, this.headHash, record.publicBytes, digests);
        this.require("it is out of order", this.version + 1, envelope.version);
        this.require("its hash does not follow from its bytes and history", hash, record.hash);
        this.require("it miscounts its hidden parts", envelope.audiences.length, digests.length);
        if (this.finished) {
            throw this.cheating("it comes after the end of the game", "no event", "one more");
        }
        if (envelope.unixMillis < this.unixMillis) {
            throw this.cheating("time runs back", `${this.unixMillis} or later`, envelope.unixMillis);
        }
        const type = typeNameOf(envelope.payload);
        if ((type === table.GameCreatedSchema.typeName) !== (this.version === 0)) {
            throw this.cheating("it is out of order", "GameCreated first, and only then", type);
        }
        if (this.version === 0) {
            this.require("it does not commit to one seed", 1, digests.length);
        }
        else if (type.startsWith("rapsheet.v1.")) {
            this.require("it hides what must be public", 0, digests.length);
        }
        return readEntry(record, envelope);
    }
    accept(entry) {
        const { record, envelope, payload, dice } = entry;
        if ((envelope.draw || envelope.hiddenDraws) && !this.clientSeeds) {
            throw this.cheating("it draws before the start", "no draw", "a draw");
        }
        if (envelope.draw)
            this.checkDraw(envelope.draw, dice);
        if (payload)
            this.follow(entry);
        else
            this.unknownTypes.add(typeNameOf(envelope.payload));
        this.checkSalts(record);
        const problem = this.agreements.see(entry);
        if (problem)
            throw this.cheating(problem, "no such event", typeNameOf(envelope.payload));
        [this.headHash, this.unixMillis] = [record.hash, envelope.unixMillis];
        this.version++;
    }
    /** Follows the events that decide what goes into the draws. */
    follow({ record, envelope, payload: event }) {
        if (isMessage(event, table.GameCreatedSchema)) {
            if (record.hiddenParts.some(isOpen)) {
                this.require("its seed has the wrong length", SEED_BYTES, event.seed.length);
                this.seed = event.seed;
            }
            const publicFields = parse(1, table.GameCreatedSchema, envelope.payload?.value ?? NOTHING);
            this.commitTo(0, publicFields.nonceCommitment);
            this.host = publicFields.host;
        }
        else if (isMessage(event, table.SeatsReservedSchema)) {
            this.require("it reserves seats too late", 2, envelope.version);
            this.reserved = event.playerIds;
        }
        else if (isMessage(event, table.PlayerJoinedSchema)) {
            this.changeSeat(event.seat, event.clientSeed);
            const holder = this.reserved ? this.reserved[event.seat] : event.playerId;
            this.require("the seat is not reserved for them", holder, event.playerId);
            if (this.removed.has(event.playerId)) {
                throw this.cheating("it seats a player who was removed", "no such event", event.playerId);
            }
        }
        else if (isMessage(event, table.SeatDeclinedSchema)) {
            const holder = this.clientSeeds ? undefined : this.reserved?.[event.seat];
            this.require("the seat is not theirs to decline", holder, envelope.actor);
        }
        else if (isMessage(event, table.PlayerKickedSchema)) {
            if (this.clientSeeds || !["", this.host].includes(envelope.actor)) {
                const what = "only the host or the server removes a player, and only before the start";
                throw this.cheating(what, "no such event", event.playerId);
            }
            this.removed.set(event.playerId, this.seats.get(event.seat ?? -1) ?? NOTHING);
        }
        else if (isMessage(event, table.SeatForfeitedSchema)) {
            if (envelope.actor || !this.clientSeeds) {
                const what = "only the server forfeits a seat, and only after the start";
                throw this.cheating(what, "no such event", `seat ${event.seat}`);
            }
        }
        else if (isMessage(event, table.BotAddedSchema)) {
            this.changeSeat(event.seat, NOTHING);
        }
        else if (isMessage(event, table.PlayerLeftSchema)) {
            this.changeSeat(event.seat, undefined);
        }
        else if (isMessage(event, table.GameStartedSchema)) {
            this.start();
        }
        else if (isMessage(event, table.GameFinishedSchema)) {
            [this.finished, this.result] = [true, event.result];
        }
    }
    changeSeat(seat, clientSeed) {
        if (this.clientSeeds) {
            throw this.cheating("it changes a seat after the start", "no change", `seat ${seat}`);
        }
        if (clientSeed)
            this.seats.set(seat, clientSeed);
        else
            this.seats.delete(seat);
    }
    start() {
        if (this.clientSeeds)
            throw this.cheating("the game starts again", "one start", "a second");
        const seeds = [...this.seats].sort(([a], [b]) => a - b).map(([, seed]) => seed);
        const own = this.clientSeed;
        if (own?.length && !this.kicked && !seeds.some((seed) => sameBytes(seed, own))) {
            throw this.cheating("the game starts without your seed", own, seeds);
        }
        this.clientSeeds = seeds;
    }
    checkDraw(draw, dice) {
        const { number, nonce, bounds, outcomes } = draw;
        const { pending, gameId } = this;
        this.require("its draw is out of order", this.draws.size, number);
        const opened = commitmentTo(gameId, number, nonce);
        this.require("its nonce is not the one committed to", pending.commitment, opened);
        if (!bounds.length || bounds.includes(0)) {
            throw this.cheating("it draws from nothing", "bounds above 0", bounds);
        }
        const words = decidingWords(gameId, draw, this.clientSeeds ?? []);
        const due = words.map((word, index) => word % bounds[index]);
        this.require("its draw does not follow from its nonce", due, outcomes);
        this.commitTo(number + 1, draw.nextCommitment);
        const version = this.version + 1;
        this.draws.set(version, { ...pending, version, number, nonce, bounds, outcomes, words, dice });
    }
    commitTo(number, commitment) {
        if (this.seed) {
            const due = commitmentTo(this.gameId, number, nonceOf(this.gameId, this.seed, number));
            this.require("it commits to a nonce that is not from the game's seed", due, commitment);
        }
        this.pending = { commitment, committedAt: this.version + 1 };
    }
    checkSalts({ hiddenParts }) {
        const version = this.version + 1;
        for (const [index, part] of hiddenParts.entries()) {
            if (!this.seed || !isOpen(part))
                continue;
            const { salt } = parse(version, HiddenFieldsSchema, part.data);
            const due = saltOf(this.gameId, this.seed, version, index);
            this.require("a hidden part's salt is not from the game's seed", due, salt);
        }
    }
    require(what, expected, found) {
        requireSame(this.version + 1, what, expected, found);
    }
    cheating(what, expected, found) {
        return new Cheating(this.version + 1, what, expected, found);
    }
}
