/** Something that no honest server would have written. */
export declare class Cheating extends Error {
    /** The first bad event. Undefined if the fault lies in no event. */
    readonly version: number | undefined;
    readonly what: string;
    readonly name = "Cheating";
    readonly expected: string;
    readonly found: string;
    constructor(
    /** The first bad event. Undefined if the fault lies in no event. */
    version: number | undefined, what: string, expected: unknown, found: unknown);
}
/** A file that is not what was asked for, is past a limit, or is too new for this client. */
export declare class Unreadable extends Error {
    readonly name = "Unreadable";
}
/** Formats a value on one short line. */
export declare function show(value: unknown): string;
