import { toHex } from "./bytes.js";

const SHOWN_LIMIT = 400;

/** Something that no honest server would have written. */
export class Cheating extends Error {
  override readonly name = "Cheating";
  readonly expected: string;
  readonly found: string;

  constructor(
    /** The first bad event. Undefined if the fault lies in no event. */
    readonly version: number | undefined,
    readonly what: string,
    expected: unknown,
    found: unknown,
  ) {
    super(version === undefined ? what : `event ${version}: ${what}`);
    this.expected = show(expected);
    this.found = show(found);
  }
}

/** A file that is not what was asked for, is past a limit, or is too new for this client. */
export class Unreadable extends Error {
  override readonly name = "Unreadable";
}

/** Formats a value on one short line. */
export function show(value: unknown): string {
  const text =
    value instanceof Uint8Array
      ? toHex(value)
      : Array.isArray(value)
        ? `[${value.map(show).join(", ")}]`
        : String(value ?? "");
  return text.length > SHOWN_LIMIT ? `${text.slice(0, SHOWN_LIMIT)}...` : text || "nothing";
}
