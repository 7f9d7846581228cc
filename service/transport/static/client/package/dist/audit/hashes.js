// The hashes of the chain and the draws, as docs/audit-format.md specifies them.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { frame } from "./bytes.js";
const SALT_BYTES = 16;
const WORD_VALUES = 2 ** 32;
export function eventHash(gameId, previous, publicBytes, digests) {
    return sha256(frame("rapsheet/1/event", gameId, previous, publicBytes, ...digests));
}
export function hiddenDigest(data) {
    return sha256(frame("rapsheet/1/hidden", data));
}
export function saltOf(gameId, seed, version, part) {
    return hmac(sha256, seed, frame("rapsheet/1/salt", gameId, version, part)).slice(0, SALT_BYTES);
}
export function nonceOf(gameId, seed, number) {
    return hmac(sha256, seed, frame("rapsheet/1/nonce", gameId, number));
}
export function commitmentTo(gameId, number, nonce) {
    return sha256(frame("rapsheet/1/commit", gameId, number, nonce));
}
/** For each bound, the random word that was used. The outcome is that word modulo the bound. */
export function decidingWords(gameId, draw, clientSeeds) {
    const words = publicWords(gameId, draw, clientSeeds);
    return draw.bounds.map((bound) => {
        for (;;) {
            const word = words.next().value;
            if (word < WORD_VALUES - (WORD_VALUES % bound))
                return word; // a higher one would add bias
        }
    });
}
function* publicWords(gameId, draw, seeds) {
    for (let index = 0;; index++) {
        const input = frame("rapsheet/1/draw", gameId, draw.number, index, ...seeds);
        const block = new DataView(hmac(sha256, draw.nonce, input).buffer);
        for (let offset = 0; offset < block.byteLength; offset += 4)
            yield block.getUint32(offset);
    }
}
