// The hashes of the chain and the draws, as docs/audit-format.md specifies them.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import type { Draw } from "../gen/rapsheet/v1/envelope_pb.js";
import { frame } from "./bytes.js";

const SALT_BYTES = 16;
const WORD_VALUES = 2 ** 32;

export function eventHash(
  gameId: string,
  previous: Uint8Array,
  publicBytes: Uint8Array,
  digests: Uint8Array[],
): Uint8Array {
  return sha256(frame("rapsheet/1/event", gameId, previous, publicBytes, ...digests));
}

export function hiddenDigest(data: Uint8Array): Uint8Array {
  return sha256(frame("rapsheet/1/hidden", data));
}

export function saltOf(
  gameId: string,
  seed: Uint8Array,
  version: number,
  part: number,
): Uint8Array {
  return hmac(sha256, seed, frame("rapsheet/1/salt", gameId, version, part)).slice(0, SALT_BYTES);
}

export function nonceOf(gameId: string, seed: Uint8Array, number: number): Uint8Array {
  return hmac(sha256, seed, frame("rapsheet/1/nonce", gameId, number));
}

export function commitmentTo(gameId: string, number: number, nonce: Uint8Array): Uint8Array {
  return sha256(frame("rapsheet/1/commit", gameId, number, nonce));
}

/** For each bound, the random word that was used. The outcome is that word modulo the bound. */
export function decidingWords(gameId: string, draw: Draw, clientSeeds: Uint8Array[]): number[] {
  const words = publicWords(gameId, draw, clientSeeds);
  return draw.bounds.map((bound) => {
    for (;;) {
      const word = words.next().value;
      if (word < WORD_VALUES - (WORD_VALUES % bound)) return word; // a higher one would add bias
    }
  });
}

function* publicWords(gameId: string, draw: Draw, seeds: Uint8Array[]): Generator<number, never> {
  for (let index = 0; ; index++) {
    const input = frame("rapsheet/1/draw", gameId, draw.number, index, ...seeds);
    const block = new DataView(hmac(sha256, draw.nonce, input).buffer);
    for (let offset = 0; offset < block.byteLength; offset += 4) yield block.getUint32(offset);
  }
}
