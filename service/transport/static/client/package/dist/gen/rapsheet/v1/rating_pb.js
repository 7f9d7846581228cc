// Ratings: a fold over the ledger. docs/audit-format.md says how to repeat it.
import { fileDesc, messageDesc } from "@bufbuild/protobuf/codegenv2";
import { file_google_protobuf_timestamp } from "@bufbuild/protobuf/wkt";
/**
 * Describes the file rapsheet/v1/rating.proto.
 */
export const file_rapsheet_v1_rating = /*@__PURE__*/ fileDesc("ChhyYXBzaGVldC92MS9yYXRpbmcucHJvdG8SC3JhcHNoZWV0LnYxIrUBCgZSYXRpbmcSEQoJZ2FtZV90eXBlGAEgASgJEhEKCXBsYXllcl9pZBgCIAEoCRIUCgxkaXNwbGF5X25hbWUYAyABKAkSDwoHb3JkaW5hbBgEIAEoARIKCgJtdRgFIAEoARINCgVzaWdtYRgGIAEoARINCgVnYW1lcxgHIAEoDRIRCglvcHBvbmVudHMYCCABKA0SEwoLcHJvdmlzaW9uYWwYCSABKAgSDAoEcmFuaxgKIAEoDSJ0CgxSYXRpbmdDaGFuZ2USDAoEc2VhdBgBIAEoDRINCgVwbGFjZRgCIAEoDRIjCgZiZWZvcmUYAyABKAsyEy5yYXBzaGVldC52MS5SYXRpbmcSIgoFYWZ0ZXIYBCABKAsyEy5yYXBzaGVldC52MS5SYXRpbmciogEKCVJhdGVkR2FtZRIPCgdnYW1lX2lkGAEgASgJEhEKCWdhbWVfdHlwZRgCIAEoCRIUCgxsZWRnZXJfaW5kZXgYAyABKAQSLwoLZmluaXNoX3RpbWUYBCABKAsyGi5nb29nbGUucHJvdG9idWYuVGltZXN0YW1wEioKB2NoYW5nZXMYBSADKAsyGS5yYXBzaGVldC52MS5SYXRpbmdDaGFuZ2UidQoLUmF0ZWRSZXN1bHQSEQoJZ2FtZV90eXBlGAEgASgJEhIKCnBsYXllcl9pZHMYAiADKAkSDgoGcGxhY2VzGAMgAygNEi8KC2ZpbmlzaF90aW1lGAQgASgLMhouZ29vZ2xlLnByb3RvYnVmLlRpbWVzdGFtcGIGcHJvdG8z", [file_google_protobuf_timestamp]);
/**
 * Describes the message rapsheet.v1.Rating.
 * Use `create(RatingSchema)` to create a new message.
 */
export const RatingSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_rating, 0);
/**
 * Describes the message rapsheet.v1.RatingChange.
 * Use `create(RatingChangeSchema)` to create a new message.
 */
export const RatingChangeSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_rating, 1);
/**
 * Describes the message rapsheet.v1.RatedGame.
 * Use `create(RatedGameSchema)` to create a new message.
 */
export const RatedGameSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_rating, 2);
/**
 * Describes the message rapsheet.v1.RatedResult.
 * Use `create(RatedResultSchema)` to create a new message.
 */
export const RatedResultSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_rating, 3);
