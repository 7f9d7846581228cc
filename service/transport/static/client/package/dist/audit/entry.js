// Checks one event by itself: its bytes parse, and its other fields agree with those bytes.
import { create, equals, mergeFromBinary, } from "@bufbuild/protobuf";
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { registry } from "../any.js";
import { EnvelopeSchema, HiddenFieldsSchema, } from "../gen/rapsheet/v1/envelope_pb.js";
import { sameBytes } from "./bytes.js";
import { Cheating } from "./errors.js";
import { hiddenDigest } from "./hashes.js";
import { requireWireTypes } from "./wire.js";
const DIE_FACES = 6;
export const typeNameOf = (packed) => packed?.typeUrl.split("/").at(-1) ?? "";
export const readEnvelope = (version, record) => parse(version, EnvelopeSchema, record.publicBytes);
/** Parses the payload and the open hidden parts, and checks their digests and the dice. */
export function readEntry(record, envelope) {
    const { version, payload: packed } = envelope;
    const schema = registry.getMessage(typeNameOf(packed));
    const payload = schema && packed && parse(version, schema, packed.value);
    const dice = checkedDice(envelope, payload);
    for (const { digest, data } of record.hiddenParts.filter(isOpen)) {
        requireSame(version, "a hidden part is not the one committed to", digest, hiddenDigest(data));
        const secret = parse(version, HiddenFieldsSchema, data).payload;
        if (schema)
            checkedDice(envelope, parse(version, schema, secret, payload));
    }
    return { record, envelope, payload, dice };
}
/** Checks the fields in which an `Event` repeats its bytes. No hash covers them. */
export function checkShown(event, { envelope, payload }) {
    const { version, unixMillis, payload: hashed } = envelope;
    const millis = event.time ? timestampMs(event.time) : 0;
    requireSame(version, "its time is not that of its bytes", Number(unixMillis), millis);
    const what = "its payload is not what its bytes say";
    requireSame(version, what, hashed?.typeUrl, event.payload?.typeUrl);
    if (!hashed || !event.payload)
        return;
    const schema = registry.getMessage(typeNameOf(hashed));
    if (schema && payload) {
        const shown = parse(version, schema, event.payload.value);
        if (sameMessage(schema, payload, shown))
            return;
        const [dice, shownDice] = [diceOf(payload), diceOf(shown)];
        if (dice)
            requireSame(version, what, dice, shownDice);
        throw new Cheating(version, what, hashed.value, event.payload.value);
    }
    if (!event.hiddenParts.some(isOpen))
        requireSame(version, what, hashed.value, event.payload.value);
}
export const isOpen = (part) => part.data.length > 0;
export function requireSame(version, what, expected, found) {
    const same = expected instanceof Uint8Array && found instanceof Uint8Array
        ? sameBytes(expected, found)
        : JSON.stringify(expected) === JSON.stringify(found);
    if (!same)
        throw new Cheating(version, what, expected, found);
}
export function parse(version, schema, bytes, into = create(schema)) {
    try {
        requireWireTypes(schema, bytes);
        return mergeFromBinary(schema, into, bytes);
    }
    catch {
        throw new Cheating(version, "its bytes do not parse", schema.name, bytes);
    }
}
function sameMessage(schema, one, other) {
    try {
        return equals(schema, one, other) || equals(schema, one, other, { registry, unpackAny: true });
    }
    catch {
        return false; // an `Any` inside does not parse
    }
}
function checkedDice({ version, draw }, payload) {
    const dice = diceOf(payload);
    if (!dice)
        return undefined;
    const drawn = draw?.outcomes.map((outcome) => outcome + 1) ?? [];
    const faces = drawn.map(() => DIE_FACES);
    requireSame(version, "its dice are not those of its draw", drawn, dice);
    requireSame(version, "its dice lack six faces", faces, draw?.bounds ?? []);
    return dice;
}
function diceOf(payload) {
    const { rolled } = (payload ?? {});
    return Array.isArray(rolled) ? rolled.map(Number) : undefined;
}
