// The notation of docs/audit-format.md. None of it needs `crypto.subtle`, which browsers withhold
// from pages on plain HTTP.
import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import * as ed25519 from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
export const HASH_BYTES = 32;
export const toHex = (bytes) => bytesToHex(bytes);
export function sameBytes(one, other) {
    return one.length === other.length && one.every((byte, index) => byte === other[index]);
}
/** Each part after its length. A string is UTF-8, and a number is `u32`. */
export function frame(...parts) {
    const encoded = parts.map((part) => typeof part === "string" ? utf8ToBytes(part) : typeof part === "number" ? u32(part) : part);
    return concatBytes(...encoded.flatMap((part) => [u32(part.length), part]));
}
/** Undefined unless the text is standard base64, with padding and zero spare bits. */
export function fromBase64(text) {
    try {
        const bytes = base64Decode(text);
        return base64Encode(bytes) === text ? bytes : undefined;
    }
    catch {
        return undefined;
    }
}
/** Checks an Ed25519 signature by the strict rules of RFC 8032. */
export function isSignature(signature, message, key) {
    if (signature.length !== 64 || key.length !== 32)
        return false;
    ed25519.hashes.sha512 ??= (data) => new Uint8Array(sha512(data));
    return ed25519.verify(signature, message, key, { zip215: false });
}
/** A file's text without its byte order mark. Bytes are UTF-8, or UTF-16 if they have that mark. */
export function textOf(file) {
    if (typeof file === "string")
        return file.replace(/^\ufeff/, "");
    const mark = toHex(file.subarray(0, 2));
    const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
    return new TextDecoder(encoding).decode(file);
}
function u32(number) {
    return Uint8Array.of(number >>> 24, number >>> 16, number >>> 8, number);
}
