import { isMessage } from "@bufbuild/protobuf";
import { GameCreatedSchema } from "../gen/rapsheet/v1/table_pb.js";
import { isOpen, requireSame } from "./entry.js";
import { Cheating, show, Unreadable } from "./errors.js";
import { asBase64, asHex, asList, asObject, asText, asVersion, firstValue, isObject, jsonValues, Malformed, wellFormed, } from "./lines.js";
import { checkReadable } from "./readable.js";
import { checkSignature, checkTrusted, isSealLine, readSeal, } from "./seal.js";
import { Witness } from "./witness.js";
const FORMAT = "rapsheet-export";
const FORMAT_VERSION = 1;
const GAME_ID = /^[!-~]{1,128}$/;
/**
 * Checks an export's chain, draws, readable forms and seal, but not the game's rules. Throws
 * `Cheating` or `Unreadable`.
 */
export function verifyExport(file, options = {}) {
    const { receipts = [], publicKeys } = options;
    const lines = jsonValues(file);
    const { gameId, gameType } = wellFormed(undefined, "the header", () => readHeader(lines));
    const witness = new Witness(gameId);
    for (const receipt of receipts) {
        requireSame(undefined, "your receipt is another game's", gameId, receipt.gameId ?? gameId);
    }
    let [isPrivate, atCommandEnd, firstWithheld] = [false, false, 0];
    for (;;) {
        const at = witness.finished ? undefined : witness.version + 1;
        const { done, value: line } = wellFormed(at, "the line", () => lines.next());
        if (done) {
            throw new Cheating(at, "the file is cut off", "more, up to a seal", "the end of the file");
        }
        if (isSealLine(line)) {
            const seal = readSeal(line, lines);
            checkSeal(seal, witness);
            checkEnding(witness, atCommandEnd, receipts);
            checkTrusted(seal, publicKeys);
            return { ...seal, gameType, private: isPrivate, finished: witness.finished, witness };
        }
        const event = wellFormed(at, "the line", () => readEvent(line));
        const entry = witness.seeRecord(event.record);
        const { version, headHash } = witness;
        if (!event.record.hiddenParts.every(isOpen))
            firstWithheld ||= version;
        if (firstWithheld && (witness.seed || witness.finished)) {
            const what = "a hidden part is withheld, though the game is over";
            throw new Cheating(firstWithheld, what, "every part open", "only a digest");
        }
        requireSame(version, "its line has another version", version, event.version);
        if (isMessage(entry.payload, GameCreatedSchema)) {
            requireSame(undefined, "the header names another game", entry.payload.gameType, gameType);
            isPrivate = entry.payload.private;
        }
        checkReadable(entry, event.readable);
        for (const receipt of receipts.filter((each) => each.version === version)) {
            const what = "the history up to here contradicts your receipt";
            requireSame(version, what, receipt.headHash, headHash);
        }
        atCommandEnd = entry.envelope.endsCommand;
    }
}
function readHeader(lines) {
    const line = firstValue(lines);
    if (!isObject(line) || line.format !== FORMAT) {
        throw new Unreadable("it does not begin with the header of a rapsheet export");
    }
    if (line.format_version !== FORMAT_VERSION) {
        const found = show(JSON.stringify(line.format_version));
        throw new Unreadable(`its format version is ${found}; this client reads ${FORMAT_VERSION}`);
    }
    const fields = asObject(line, "format", "format_version", "game_id", "game_type");
    const gameId = asText(fields.game_id);
    if (!GAME_ID.test(gameId))
        throw new Malformed("a game id", gameId);
    return { gameId, gameType: asText(fields.game_type) };
}
function readEvent(line) {
    const fields = asObject(line, "version", "hash", "public", "hidden", "readable");
    const hiddenParts = asList(fields.hidden)
        .map((part) => asObject(part, "digest", "data"))
        .map(({ digest, data }) => ({ digest: asHex(digest), data: asBase64(data) }));
    const record = {
        publicBytes: asBase64(fields.public),
        hiddenParts,
        hash: asHex(fields.hash),
    };
    return { version: asVersion(fields.version), record, readable: fields.readable };
}
function checkSeal(seal, { gameId, version, headHash }) {
    requireSame(undefined, "the seal is another game's", gameId, seal.gameId);
    checkSignature(seal);
    if (seal.version !== version) {
        const what = seal.version > version ? "it is missing" : "the seal does not cover it";
        const first = Math.min(seal.version, version) + 1;
        throw new Cheating(first, what, `${seal.version} events, as sealed`, version);
    }
    requireSame(undefined, "the seal is for another history", headHash, seal.headHash);
}
function checkEnding(witness, atCommandEnd, receipts) {
    const missing = (expected) => new Cheating(witness.version + 1, "it is missing", expected, "the end of the log");
    const later = receipts.find(({ version }) => version > witness.version);
    if (!atCommandEnd)
        throw missing("a whole command");
    if (witness.seed && !witness.finished)
        throw missing("the game's end, as its seed is open");
    if (later)
        throw missing(`events up to your receipt's ${later.version}`);
}
