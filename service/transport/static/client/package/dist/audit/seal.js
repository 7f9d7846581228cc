import { sha256 } from "@noble/hashes/sha2.js";
import { frame, isSignature, sameBytes, toHex } from "./bytes.js";
import { Cheating, Unreadable } from "./errors.js";
import { readKey } from "./keys.js";
import { asHex, asObject, asText, asVersion, firstValue, isObject, jsonValues, Malformed, wellFormed, } from "./lines.js";
const KEY_ID_BYTES = 8;
export const keyIdOf = (key) => toHex(sha256(key).subarray(0, KEY_ID_BYTES));
/** Checks the `receipt` of `GetReceipt`, and returns what it says. Throws `Cheating` or `Unreadable`. */
export function verifyReceipt(receipt, { publicKeys } = {}) {
    const seal = readReceipt(receipt);
    checkSignature(seal);
    checkTrusted(seal, publicKeys);
    return seal;
}
/** Reports a damaged receipt as `Unreadable`, since it is no evidence of cheating. */
function readReceipt(receipt) {
    const values = jsonValues(receipt);
    try {
        return readSeal(firstValue(values), values);
    }
    catch (error) {
        if (!(error instanceof Cheating))
            throw error;
        throw new Unreadable(`it is not a signed receipt: expected ${error.expected}`);
    }
}
export const isSealLine = (line) => isObject(line) && "seal" in line;
/** Reads a seal, which must be the last value of its file. */
export function readSeal(line, rest) {
    return wellFormed(undefined, "the seal", () => {
        const keys = ["game_id", "version", "head_hash", "public_key", "key_id", "signature"];
        const fields = asObject(asObject(line, "seal").seal, ...keys);
        const publicKey = asHex(fields.public_key);
        const keyId = keyIdOf(publicKey);
        if (fields.key_id !== keyId)
            throw new Malformed(`the key id ${keyId}`, asText(fields.key_id));
        if (!rest.next().done)
            throw new Malformed("the end of the file", "more after the seal");
        return {
            gameId: asText(fields.game_id),
            version: asVersion(fields.version),
            headHash: asHex(fields.head_hash),
            publicKey,
            keyId,
            signature: asHex(fields.signature),
        };
    });
}
export function checkSignature({ gameId, version, headHash, publicKey, signature }) {
    if (!isSignature(signature, frame("rapsheet/1/seal", gameId, version, headHash), publicKey)) {
        throw new Cheating(undefined, "the seal's signature is false", "one by its key", signature);
    }
}
export function checkTrusted(seal, publicKeys = []) {
    const keys = publicKeys.map((key) => readKey(key).publicKey);
    if (keys.length && !keys.some((key) => sameBytes(key, seal.publicKey))) {
        const trusted = keys.map((key) => `key ${keyIdOf(key)}`).join(" or ");
        const what = "the seal is not by a key that you trust";
        throw new Cheating(undefined, what, trusted, `key ${seal.keyId}`);
    }
}
