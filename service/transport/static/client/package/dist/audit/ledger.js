// Checks a C2SP tlog-proof and its checkpoint, as docs/audit-format.md specifies them.
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { frame, fromBase64, HASH_BYTES, isSignature, sameBytes, textOf } from "./bytes.js";
import { requireSame } from "./entry.js";
import { Cheating, Unreadable } from "./errors.js";
import { KEY_HASH_BYTES, keyHashOf, readKey } from "./keys.js";
import { keyIdOf } from "./seal.js";
const MAX_PROOF_CHARS = 65_536;
const NUMBER = "0|[1-9][0-9]{0,14}";
const PROOF = new RegExp(`^c2sp\\.org/tlog-proof@v1\\n(?:extra \\S*\\n)?index (${NUMBER})\\n((?:\\S+\\n)*)\\n([^]*)$`);
const NOTE = new RegExp(`^(([^\\s+]+)\\n(${NUMBER})\\n(\\S+)\\n(?:.+\\n)*)\\n((?:\u2014 [^\\s+]+ \\S+\\n)+)$`);
/**
 * Checks that the `proof` of `GetGameProof` puts this very history in a signed checkpoint. Throws
 * `Cheating` or `Unreadable`.
 */
export function verifyProof(proof, game, { publicKeys = [] } = {}) {
    const keys = (publicKeys.length || !game.publicKey ? publicKeys : [game.publicKey]).map(readKey);
    if (!keys.length)
        throw new RangeError("Give publicKeys: a proof does not hold its key.");
    if (proof.length > MAX_PROOF_CHARS)
        throw new Unreadable("it is too long for a ledger proof");
    // An editor may have changed the line ends, which the signature covers.
    const text = `${textOf(proof).replaceAll("\r\n", "\n").trim()}\n`;
    const [, place, path = "", note = ""] = PROOF.exec(text) ?? [];
    if (!place)
        throw new Unreadable("it is not a ledger proof");
    const [index, checkpoint] = [Number(place), verifyCheckpoint(note, keys)];
    const hashes = path.split("\n").slice(0, -1).map(readHash);
    const root = index < checkpoint.size ? rootOf(leafOf(game), index, checkpoint.size, hashes) : undefined;
    requireSame(undefined, "the proof does not put this game in the ledger", checkpoint.root, root);
    return { ...checkpoint, index };
}
/** Checks the note's signature. Signatures by other keys, such as witnesses', are ignored. */
function verifyCheckpoint(note, keys) {
    const [, text = "", origin, size, root = "", lines = ""] = NOTE.exec(note) ?? [];
    if (!origin)
        throw new Unreadable("its checkpoint is not a signed note");
    const signatures = lines
        .split("\n")
        .map((line) => line.split(" "))
        .filter(([, name]) => name === origin)
        .map(([, , data = ""]) => readBase64(data));
    const fitting = keys.filter((key) => (key.origin ?? origin) === origin);
    if (!fitting.length) {
        const what = "the proof is from another ledger than the verifier key's";
        throw new Cheating(undefined, what, keys.map((key) => key.origin).join(" or "), origin);
    }
    for (const { publicKey: key } of fitting) {
        const keyHash = keyHashOf(origin, key);
        const own = signatures.filter((data) => sameBytes(data.subarray(0, KEY_HASH_BYTES), keyHash));
        for (const signature of own.map((data) => data.subarray(KEY_HASH_BYTES))) {
            if (isSignature(signature, utf8ToBytes(text), key))
                continue;
            const what = "the checkpoint's signature is false";
            throw new Cheating(undefined, what, "one by its key", signature);
        }
        if (own.length)
            return { origin, size: Number(size), root: readHash(root), keyId: keyIdOf(key) };
    }
    const trusted = fitting.map((key) => `key ${keyIdOf(key.publicKey)}`).join(" or ");
    const what = "the checkpoint is not by a key that you trust";
    throw new Cheating(undefined, what, trusted, "other signatures");
}
function leafOf(game) {
    const leaf = frame("rapsheet/1/ledger", game.gameId, game.version, game.headHash);
    return game.private ? frame("rapsheet/1/ledger-private", sha256(leaf)) : leaf;
}
/** The RFC 6962 root that a leaf and its path give. Undefined if the path has the wrong length. */
function rootOf(leaf, index, size, path) {
    if (size === 1)
        return path.length ? undefined : sha256(concatBytes(Uint8Array.of(0), leaf));
    let left = 1; // the largest power of two below `size`
    while (2 * left < size)
        left *= 2;
    const [below, sibling] = [path.slice(0, -1), path.at(-1)];
    const onLeft = index < left;
    const own = onLeft
        ? rootOf(leaf, index, left, below)
        : rootOf(leaf, index - left, size - left, below);
    if (!own || !sibling)
        return undefined;
    return sha256(concatBytes(Uint8Array.of(1), ...(onLeft ? [own, sibling] : [sibling, own])));
}
function readHash(text) {
    const hash = readBase64(text);
    if (hash.length === HASH_BYTES)
        return hash;
    throw new Unreadable(`it has a hash that is not ${HASH_BYTES} bytes long`);
}
function readBase64(text) {
    const bytes = fromBase64(text);
    if (bytes)
        return bytes;
    throw new Unreadable("it has text that is not base64");
}
