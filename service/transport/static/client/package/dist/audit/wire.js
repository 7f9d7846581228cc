import { ScalarType } from "@bufbuild/protobuf";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
const NOT_VARINTS = new Map([
    [ScalarType.STRING, WireType.LengthDelimited],
    [ScalarType.BYTES, WireType.LengthDelimited],
    [ScalarType.DOUBLE, WireType.Bit64],
    [ScalarType.FIXED64, WireType.Bit64],
    [ScalarType.SFIXED64, WireType.Bit64],
    [ScalarType.FLOAT, WireType.Bit32],
    [ScalarType.FIXED32, WireType.Bit32],
    [ScalarType.SFIXED32, WireType.Bit32],
]);
/**
 * Throws if a field has the wrong wire type. protobuf-es would read such a field and other parsers
 * would skip it, so the same hashed bytes could tell two verifiers different things.
 */
export function requireWireTypes(schema, bytes) {
    const reader = new BinaryReader(bytes);
    while (reader.pos < reader.len) {
        const [number, wireType] = reader.tag();
        const field = schema.fields.find((each) => each.number === number);
        if (field && !fits(field, wireType))
            throw new Error(`${field} has wire type ${wireType}`);
        const nested = wireType === WireType.LengthDelimited && field?.fieldKind !== "map";
        if (nested && field?.message)
            requireWireTypes(field.message, reader.bytes());
        else
            reader.skip(wireType, number);
    }
}
function fits(field, wireType) {
    if (field.fieldKind === "map")
        return wireType === WireType.LengthDelimited;
    if (field.message) {
        return wireType === (field.delimitedEncoding ? WireType.StartGroup : WireType.LengthDelimited);
    }
    const packed = field.fieldKind === "list" && wireType === WireType.LengthDelimited;
    return packed || wireType === (NOT_VARINTS.get(field.scalar) ?? WireType.Varint);
}
