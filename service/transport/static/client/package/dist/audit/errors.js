import { toHex } from "./bytes.js";
const SHOWN_LIMIT = 400;
/** Something that no honest server would have written. */
export class Cheating extends Error {
    version;
    what;
    name = "Cheating";
    expected;
    found;
    constructor(
    /** The first bad event. Undefined if the fault lies in no event. */
    version, what, expected, found) {
        super(version === undefined ? what : `event ${version}: ${what}`);
        this.version = version;
        this.what = what;
        this.expected = show(expected);
        this.found = show(found);
    }
}
/** A file that is not what was asked for, is past a limit, or is too new for this client. */
export class Unreadable extends Error {
    name = "Unreadable";
}
/** Formats a value on one short line. */
export function show(value) {
    const text = value instanceof Uint8Array
        ? toHex(value)
        : Array.isArray(value)
            ? `[${value.map(show).join(", ")}]`
            : String(value ?? "");
    return text.length > SHOWN_LIMIT ? `${text.slice(0, SHOWN_LIMIT)}...` : text || "nothing";
}
