// Ratings: a fold over the ledger. docs/audit-format.md says how to repeat it.
import { fileDesc, messageDesc } from "@bufbuild/protobuf/codegenv2";
import { file_google_protobuf_timestamp } from "@bufbuild/protobuf/wkt";
/**
 * Describes the file rapsheet/v1/rating.proto.
 */
export const file_rapsheet_v1_rating = /*@__PURE__*/ fileDesc("ChhyYXBzaGVldC92MS9yYXRpbmcucHJvdG8SC3JhcHNoZWV0LnYxIsMBCgZSYXRpbmcSEQoJZ2FtZV90eXBlGAEgASgJEhEKCXBsYXllcl9pZBgCIAEoCRIUCgxkaXNwbGF5X25hbWUYAyABKAkSDwoHb3JkaW5hbBgEIAEoARIKCgJtdRgFIAEoARINCgVzaWdtYRgGIAEoARINCgVnYW1lcxgHIAEoDRIRCglvcHBvbmVudHMYCCABKA0SEwoLcHJvdmlzaW9uYWwYCSABKAgSDAoEcmFuaxgKIAEoDRIMCgRpZGxlGAsgASgIInQKDFJhdGluZ0NoYW5nZRIMCgRzZWF0GAEgASgNEg0KBXBsYWNlGAIgASgNEiMKBmJlZm9yZRgDIAEoCzITLnJhcHNoZWV0LnYxLlJhdGluZxIiCgVhZnRlchgEIAEoCzITLnJhcHNoZWV0LnYxLlJhdGluZyKiAQoJUmF0ZWRHYW1lEg8KB2dhbWVfaWQYASABKAkSEQoJZ2FtZV90eXBlGAIgASgJEhQKDGxlZGdlcl9pbmRleBgDIAEoBBIvCgtmaW5pc2hfdGltZRgEIAEoCzIaLmdvb2dsZS5wcm90b2J1Zi5UaW1lc3RhbXASKgoHY2hhbmdlcxgFIAMoCzIZLnJhcHNoZWV0LnYxLlJhdGluZ0NoYW5nZSJ1CgtSYXRlZFJlc3VsdBIRCglnYW1lX3R5cGUYASABKAkSEgoKcGxheWVyX2lkcxgCIAMoCRIOCgZwbGFjZXMYAyADKA0SLwoLZmluaXNoX3RpbWUYBCABKAsyGi5nb29nbGUucHJvdG9idWYuVGltZXN0YW1wYgZwcm90bzM", [file_google_protobuf_timestamp]);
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
