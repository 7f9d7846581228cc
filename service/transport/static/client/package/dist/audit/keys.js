// The keys that an auditor trusts. docs/audit-format.md specifies verifier keys.
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { fromBase64, toHex } from "./bytes.js";
import { show } from "./errors.js";
export const KEY_HASH_BYTES = 4;
const KEY_BYTES = 32;
const ED25519 = 1; // the signature type
const VERIFIER_KEY = /^([^\s+]+)\+([0-9a-f]{8})\+(\S+)$/;
/** Throws `RangeError` for a string that is no verifier key. */
export function readKey(key) {
    if (typeof key !== "string")
        return { publicKey: key };
    const [, origin = "", hash, encoded = ""] = VERIFIER_KEY.exec(key.trim()) ?? [];
    const typed = fromBase64(encoded);
    if (typed?.[0] === ED25519 && typed.length === 1 + KEY_BYTES) {
        const publicKey = typed.subarray(1);
        if (toHex(keyHashOf(origin, publicKey)) === hash)
            return { publicKey, origin };
    }
    throw new RangeError(`${show(key)} is no Ed25519 verifier key. Give a seal key as bytes.`);
}
export function keyHashOf(origin, publicKey) {
    const named = concatBytes(utf8ToBytes(`${origin}\n`), Uint8Array.of(ED25519), publicKey);
    return sha256(named).subarray(0, KEY_HASH_BYTES);
}
