import { type Entry } from "./entry.js";
/** Throws `Unreadable` if the event has a type or a field that this client cannot compare. */
export declare function checkReadable({ envelope, payload }: Entry, readable: unknown): void;
