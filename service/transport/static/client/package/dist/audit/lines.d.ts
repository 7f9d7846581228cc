/** A line that breaks the format. */
export declare class Malformed extends Error {
    readonly expected: string;
    readonly found: string;
    constructor(expected: string, found: string);
}
/** Runs `read`, and reports a `Malformed` as a fault of that part of the file. */
export declare function wellFormed<T>(version: number | undefined, part: string, read: () => T): T;
/**
 * Yields each JSON value of a file, even if it spans several lines. It refuses a repeated key,
 * which different JSON parsers would read differently.
 */
export declare function jsonValues(file: string | Uint8Array): Generator<unknown, undefined>;
/** The first of `values`, or undefined if there is none or it is no JSON. */
export declare function firstValue(values: Iterator<unknown>): unknown;
export declare function isObject(value: unknown): value is Record<string, unknown>;
/** An object that has exactly these keys. */
export declare function asObject<Key extends string>(value: unknown, ...keys: Key[]): Record<Key, unknown>;
export declare function asList(value: unknown): unknown[];
export declare function asText(value: unknown): string;
export declare function asVersion(value: unknown): number;
export declare function asHex(value: unknown): Uint8Array;
export declare function asBase64(value: unknown): Uint8Array;
