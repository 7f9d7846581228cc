// Compares an export's readable forms, which no hash covers, with the bytes.
import { clone, toBinary, toJson } from "@bufbuild/protobuf";
import { registry } from "../any.js";
import { EnvelopeSchema } from "../gen/rapsheet/v1/envelope_pb.js";
import { parse, typeNameOf } from "./entry.js";
import { Cheating, show, Unreadable } from "./errors.js";
import { isObject } from "./lines.js";
/** Throws `Unreadable` if the event has a type or a field that this client cannot compare. */
export function checkReadable({ envelope, payload }, readable) {
    const { version, command } = envelope;
    const merged = clone(EnvelopeSchema, envelope);
    const schema = schemaOf(version, envelope.payload);
    requireKnownFields(version, EnvelopeSchema, envelope);
    if (payload && merged.payload) {
        requireKnownFields(version, schema, payload);
        merged.payload.value = toBinary(schema, payload);
    }
    if (command) {
        const commandSchema = schemaOf(version, command);
        requireKnownFields(version, commandSchema, parse(version, commandSchema, command.value));
    }
    let due;
    try {
        due = toJson(EnvelopeSchema, merged, { registry, useProtoFieldName: true });
    }
    catch (error) {
        if (String(error).includes("not in the type registry"))
            throw unknown(version, "a type");
        throw new Cheating(version, "its bytes do not parse", "known messages", error);
    }
    const [path, expected, found] = difference("readable", due, readable) ?? [];
    if (path) {
        const what = `${path} differs from its bytes`;
        throw new Cheating(version, what, JSON.stringify(expected), JSON.stringify(found));
    }
}
function schemaOf(version, packed) {
    const schema = registry.getMessage(typeNameOf(packed));
    if (!schema)
        throw unknown(version, `the type ${show(typeNameOf(packed))}`);
    return schema;
}
function requireKnownFields(version, schema, message) {
    const known = toBinary(schema, message, { writeUnknownFields: false });
    if (known.length !== toBinary(schema, message).length)
        throw unknown(version, "a field");
}
function unknown(version, what) {
    const advice = "A newer one may, or this one after `describeGameType`.";
    return new Unreadable(`event ${version} has ${what} that this client does not know. ${advice}`);
}
/** Where two JSON values first differ. */
function difference(path, expected, found) {
    let pairs;
    if (isObject(expected) && isObject(found) && keysOf(expected) === keysOf(found)) {
        pairs = Object.keys(expected).map((key) => [`${path}.${key}`, expected[key], found[key]]);
    }
    else if (Array.isArray(expected) && Array.isArray(found) && expected.length === found.length) {
        pairs = expected.map((value, index) => [`${path}[${index}]`, value, found[index]]);
    }
    else {
        // The server writes a `float` with only the digits that 32 bits need.
        const sameFloat = typeof found === "number" && found % 1 && Math.fround(found) === expected;
        return expected === found || sameFloat ? undefined : [path, expected, found];
    }
    return pairs.map((pair) => difference(...pair)).find(Boolean);
}
const keysOf = (value) => JSON.stringify(Object.keys(value).sort());
