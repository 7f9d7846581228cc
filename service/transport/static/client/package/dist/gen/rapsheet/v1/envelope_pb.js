// How an event is recorded and hashed. docs/audit-format.md specifies the hashes and the draws.
import { fileDesc, messageDesc } from "@bufbuild/protobuf/codegenv2";
import { file_google_protobuf_any } from "@bufbuild/protobuf/wkt";
/**
 * Describes the file rapsheet/v1/envelope.proto.
 */
export const file_rapsheet_v1_envelope = /*@__PURE__*/ fileDesc("ChpyYXBzaGVldC92MS9lbnZlbG9wZS5wcm90bxILcmFwc2hlZXQudjEihAIKCEVudmVsb3BlEg8KB3ZlcnNpb24YASABKA0SEwoLdW5peF9taWxsaXMYAiABKAQSDQoFYWN0b3IYAyABKAkSJQoHcGF5bG9hZBgEIAEoCzIULmdvb2dsZS5wcm90b2J1Zi5BbnkSFAoMZW5kc19jb21tYW5kGAUgASgIEiUKB2NvbW1hbmQYBiABKAsyFC5nb29nbGUucHJvdG9idWYuQW55Eh8KBGRyYXcYByABKAsyES5yYXBzaGVldC52MS5EcmF3EhQKDGhpZGRlbl9kcmF3cxgIIAEoDRIoCglhdWRpZW5jZXMYCSADKAsyFS5yYXBzaGVldC52MS5BdWRpZW5jZSJgCgREcmF3Eg4KBm51bWJlchgBIAEoDRINCgVub25jZRgCIAEoDBIXCg9uZXh0X2NvbW1pdG1lbnQYAyABKAwSDgoGYm91bmRzGAQgAygNEhAKCG91dGNvbWVzGAUgAygNIhkKCEF1ZGllbmNlEg0KBXNlYXRzGAEgAygNIioKCkhpZGRlblBhcnQSDgoGZGlnZXN0GAEgASgMEgwKBGRhdGEYAiABKAwiVAoMSGlkZGVuRmllbGRzEgwKBHNhbHQYASABKAwSDwoHcGF5bG9hZBgCIAEoDBIlCgdjb21tYW5kGAMgASgLMhQuZ29vZ2xlLnByb3RvYnVmLkFueWIGcHJvdG8z", [file_google_protobuf_any]);
/**
 * Describes the message rapsheet.v1.Envelope.
 * Use `create(EnvelopeSchema)` to create a new message.
 */
export const EnvelopeSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_envelope, 0);
/**
 * Describes the message rapsheet.v1.Draw.
 * Use `create(DrawSchema)` to create a new message.
 */
export const DrawSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_envelope, 1);
/**
 * Describes the message rapsheet.v1.Audience.
 * Use `create(AudienceSchema)` to create a new message.
 */
export const AudienceSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_envelope, 2);
/**
 * Describes the message rapsheet.v1.HiddenPart.
 * Use `create(HiddenPartSchema)` to create a new message.
 */
export const HiddenPartSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_envelope, 3);
/**
 * Describes the message rapsheet.v1.HiddenFields.
 * Use `create(HiddenFieldsSchema)` to create a new message.
 */
export const HiddenFieldsSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_envelope, 4);
