export declare const HASH_BYTES = 32;
export declare const toHex: (bytes: Uint8Array) => string;
export declare function sameBytes(one: Uint8Array, other: Uint8Array): boolean;
/** Each part after its length. A string is UTF-8, and a number is `u32`. */
export declare function frame(...parts: (Uint8Array | string | number)[]): Uint8Array;
/** Undefined unless the text is standard base64, with padding and zero spare bits. */
export declare function fromBase64(text: string): Uint8Array | undefined;
/** Checks an Ed25519 signature by the strict rules of RFC 8032. */
export declare function isSignature(signature: Uint8Array, message: Uint8Array, key: Uint8Array): boolean;
/** A file's text without its byte order mark. Bytes are UTF-8, or UTF-16 if they have that mark. */
export declare function textOf(file: string | Uint8Array): string;
