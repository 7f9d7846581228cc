// Reads the JSON values of an export or a receipt, in any layout, and the fields in them.
import { hexToBytes } from "@noble/hashes/utils.js";
import { fromBase64, textOf } from "./bytes.js";
import { Cheating, Unreadable } from "./errors.js";
const MAX_LINE_CHARS = 4 * 2 ** 20;
const MAX_NESTING = 64;
/** A string, with a colon if it is a key; a bracket; or a run of anything else. */
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*"?)(\s*:)?|[{}[\]]|[^\s"{}[\]]+/gs;
/** A line that breaks the format. */
export class Malformed extends Error {
    expected;
    found;
    constructor(expected, found) {
        super(`expected ${expected}`);
        this.expected = expected;
        this.found = found;
    }
}
/** Runs `read`, and reports a `Malformed` as a fault of that part of the file. */
export function wellFormed(version, part, read) {
    try {
        return read();
    }
    catch (error) {
        if (!(error instanceof Malformed))
            throw error;
        throw new Cheating(version, `${part} is malformed`, error.expected, error.found);
    }
}
/**
 * Yields each JSON value of a file, even if it spans several lines. It refuses a repeated key,
 * which different JSON parsers would read differently.
 */
export function* jsonValues(file) {
    if (file[0] === 0x1f && file[1] === 0x8b)
        throw new Unreadable("it is gzipped; unpack it first");
    const text = textOf(file);
    const open = []; // for each open bracket, the keys so far
    let start = 0;
    for (const { 0: token, 1: string = "", 2: colon, index } of text.matchAll(TOKEN)) {
        const end = index + token.length;
        if (end - start > MAX_LINE_CHARS) {
            throw new Unreadable(`it has a line of more than ${MAX_LINE_CHARS} characters`);
        }
        if (token === "{" || token === "[")
            open.push(new Set());
        else if (token === "}" || token === "]")
            open.pop();
        else if (colon)
            addKey(open.at(-1), parseJson(string));
        if (open.length > MAX_NESTING) {
            throw new Unreadable(`it nests more than ${MAX_NESTING} levels deep`);
        }
        if (open.length)
            continue;
        yield parseJson(text.slice(start, end));
        start = end;
    }
    if (open.length)
        parseJson(text.slice(start));
}
/** The first of `values`, or undefined if there is none or it is no JSON. */
export function firstValue(values) {
    try {
        return values.next().value;
    }
    catch (error) {
        if (error instanceof Malformed)
            return undefined;
        throw error;
    }
}
export function isObject(value) {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}
/** An object that has exactly these keys. */
export function asObject(value, ...keys) {
    if (!isObject(value))
        throw malformed("a JSON object", value);
    const found = Object.keys(value);
    if (found.length === keys.length && keys.every((key) => found.includes(key)))
        return value;
    throw new Malformed(`the keys ${keys.sort().join(", ")}`, found.sort().join(", "));
}
export function asList(value) {
    if (Array.isArray(value))
        return value;
    throw malformed("a list", value);
}
export function asText(value) {
    if (typeof value === "string")
        return value;
    throw malformed("a string", value);
}
export function asVersion(value) {
    if (typeof value === "number" && value === value >>> 0)
        return value;
    throw malformed("a version number", value);
}
export function asHex(value) {
    const text = asText(value);
    if (text.length % 2 || /[^0-9a-f]/.test(text))
        throw malformed("lower-case hex", value);
    return hexToBytes(text);
}
export function asBase64(value) {
    const bytes = fromBase64(asText(value));
    if (bytes)
        return bytes;
    throw malformed("base64", value);
}
function addKey(keys, key) {
    if (keys?.has(key))
        throw malformed("each key once", key);
    keys?.add(key);
}
function parseJson(text) {
    try {
        return JSON.parse(text);
    }
    catch {
        throw new Malformed("a whole JSON value", text.trim().slice(0, 80));
    }
}
function malformed(expected, found) {
    return new Malformed(expected, JSON.stringify(found));
}
