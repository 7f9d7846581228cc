// A game and its events, as a caller sees them.
import { enumDesc, fileDesc, messageDesc } from "@bufbuild/protobuf/codegenv2";
import { file_google_protobuf_any, file_google_protobuf_duration, file_google_protobuf_timestamp } from "@bufbuild/protobuf/wkt";
import { file_rapsheet_v1_envelope } from "./envelope_pb.js";
/**
 * Describes the file rapsheet/v1/game.proto.
 */
export const file_rapsheet_v1_game = /*@__PURE__*/ fileDesc("ChZyYXBzaGVldC92MS9nYW1lLnByb3RvEgtyYXBzaGVldC52MSK5CQoER2FtZRIKCgJpZBgBIAEoCRInCgZzdGF0dXMYAiABKA4yFy5yYXBzaGVldC52MS5HYW1lU3RhdHVzEg8KB3ZlcnNpb24YAyABKA0SEQoJaGVhZF9oYXNoGAQgASgMEhMKC3dhaXRpbmdfZm9yGAUgAygNEisKC2xlZ2FsX21vdmVzGAYgAygLMhYucmFwc2hlZXQudjEuTGVnYWxNb3ZlEiIKBHZpZXcYByABKAsyFC5nb29nbGUucHJvdG9idWYuQW55EiMKBnJlc3VsdBgIIAEoCzITLnJhcHNoZWV0LnYxLlJlc3VsdBIRCglnYW1lX3R5cGUYCSABKAkSDAoEaG9zdBgKIAEoCRISCgpzZWF0X2NvdW50GAsgASgNEiAKBXNlYXRzGAwgAygLMhEucmFwc2hlZXQudjEuU2VhdBIWCgl5b3VyX3NlYXQYDSABKA1IAIgBARIsCghkZWFkbGluZRgOIAEoCzIaLmdvb2dsZS5wcm90b2J1Zi5UaW1lc3RhbXASLwoMbW92ZV90aW1lb3V0GA8gASgLMhkuZ29vZ2xlLnByb3RvYnVmLkR1cmF0aW9uEg8KB3ByaXZhdGUYECABKAgSEwoLaW52aXRlX2NvZGUYESABKAkSEAoIc2NlbmFyaW8YEiABKAkSLQoGbGFiZWxzGBMgAygLMh0ucmFwc2hlZXQudjEuR2FtZS5MYWJlbHNFbnRyeRIhCgVjbG9jaxgUIAEoCzISLnJhcHNoZWV0LnYxLkNsb2NrEhcKD2FsbG93X2F1dG9waWxvdBgVIAEoCBIXCg9hbGxvd190YWtlYmFja3MYFiABKAgSFAoMc2ltdWx0YW5lb3VzGBcgASgIEg4KBmNhc3VhbBgYIAEoCBISCgpyZW1hdGNoX29mGBkgASgJEhIKCnJlbWF0Y2hfaWQYGiABKAkSJwoIdGFrZWJhY2sYGyABKAsyFS5yYXBzaGVldC52MS5UYWtlYmFjaxIcChRjYW5fcmVxdWVzdF90YWtlYmFjaxgcIAEoCBIbChNjYW5fYW5zd2VyX3Rha2ViYWNrGB0gASgIEhkKEWNhbl9zZXRfYXV0b3BpbG90GB4gASgIEg0KBXJhdGVkGB8gASgIEhUKDXJ1bGVzX3ZlcnNpb24YICABKA0SDgoGa2lja2VkGCEgASgIEhgKEGFsbG93X2FncmVlbWVudHMYKCABKAgSJwoIcHJvcG9zYWwYKSABKAsyFS5yYXBzaGVldC52MS5Qcm9wb3NhbBIhCgVwYXVzZRgqIAEoCzISLnJhcHNoZWV0LnYxLlBhdXNlEi4KC2Nhbl9wcm9wb3NlGCsgAygOMhkucmFwc2hlZXQudjEuUHJvcG9zYWxLaW5kEhsKE2Nhbl9hbnN3ZXJfcHJvcG9zYWwYLCABKAgSEQoJY2FuX2Fib3J0GC0gASgIEhIKCmNhbl9yZXN1bWUYLiABKAgSFQoNY2FuX2dpdmVfdGltZRgvIAEoCBISCgphd2F5X3NlYXRzGDIgAygNGi0KC0xhYmVsc0VudHJ5EgsKA2tleRgBIAEoCRINCgV2YWx1ZRgCIAEoCToCOAFCDAoKX3lvdXJfc2VhdCLCAQoFQ2xvY2sSKwoIcGVyX3R1cm4YASABKAsyGS5nb29nbGUucHJvdG9idWYuRHVyYXRpb24SJwoEYmFuaxgCIAEoCzIZLmdvb2dsZS5wcm90b2J1Zi5EdXJhdGlvbhIsCglpbmNyZW1lbnQYAyABKAsyGS5nb29nbGUucHJvdG9idWYuRHVyYXRpb24SKAoJb25fZXhwaXJ5GAQgASgOMhUucmFwc2hlZXQudjEuT25FeHBpcnkSCwoDYm90GAUgASgJImoKCFRha2ViYWNrEgwKBHNlYXQYASABKA0SEgoKdG9fdmVyc2lvbhgCIAEoDRIXCg9yZXF1ZXN0X3ZlcnNpb24YAyABKA0SEwoLd2FpdGluZ19mb3IYBCADKA0SDgoGYWdyZWVkGAUgAygNIqwBCghQcm9wb3NhbBIMCgRzZWF0GAEgASgNEicKBGtpbmQYAiABKA4yGS5yYXBzaGVldC52MS5Qcm9wb3NhbEtpbmQSFwoPcmVxdWVzdF92ZXJzaW9uGAMgASgNEhMKC3dhaXRpbmdfZm9yGAQgAygNEg4KBmFncmVlZBgFIAMoDRIrCghkdXJhdGlvbhgGIAEoCzIZLmdvb2dsZS5wcm90b2J1Zi5EdXJhdGlvbiJKCgVQYXVzZRIsCghlbmRfdGltZRgBIAEoCzIaLmdvb2dsZS5wcm90b2J1Zi5UaW1lc3RhbXASEwoLd2FpdGluZ19mb3IYAiADKA0imgYKC0dhbWVTdW1tYXJ5EgoKAmlkGAEgASgJEicKBnN0YXR1cxgCIAEoDjIXLnJhcHNoZWV0LnYxLkdhbWVTdGF0dXMSIwoGcmVzdWx0GAMgASgLMhMucmFwc2hlZXQudjEuUmVzdWx0EhEKCWdhbWVfdHlwZRgEIAEoCRIMCgRob3N0GAUgASgJEhIKCnNlYXRfY291bnQYBiABKA0SIAoFc2VhdHMYByADKAsyES5yYXBzaGVldC52MS5TZWF0EhMKC3dhaXRpbmdfZm9yGAggAygNEg8KB3ByaXZhdGUYCSABKAgSEAoIc2NlbmFyaW8YCiABKAkSLwoLY3JlYXRlX3RpbWUYCyABKAsyGi5nb29nbGUucHJvdG9idWYuVGltZXN0YW1wEjQKBmxhYmVscxgMIAMoCzIkLnJhcHNoZWV0LnYxLkdhbWVTdW1tYXJ5LkxhYmVsc0VudHJ5EiwKCGRlYWRsaW5lGA0gASgLMhouZ29vZ2xlLnByb3RvYnVmLlRpbWVzdGFtcBIvCgtmaW5pc2hfdGltZRgOIAEoCzIaLmdvb2dsZS5wcm90b2J1Zi5UaW1lc3RhbXASIQoFY2xvY2sYDyABKAsyEi5yYXBzaGVldC52MS5DbG9jaxIXCg9hbGxvd19hdXRvcGlsb3QYECABKAgSFwoPYWxsb3dfdGFrZWJhY2tzGBEgASgIEhQKDHNpbXVsdGFuZW91cxgSIAEoCBIOCgZjYXN1YWwYEyABKAgSEgoKcmVtYXRjaF9vZhgUIAEoCRINCgVyYXRlZBgVIAEoCBIVCg1ydWxlc192ZXJzaW9uGBYgASgNEhgKEGFsbG93X2FncmVlbWVudHMYHiABKAgSJwoIcHJvcG9zYWwYHyABKAsyFS5yYXBzaGVldC52MS5Qcm9wb3NhbBIhCgVwYXVzZRggIAEoCzISLnJhcHNoZWV0LnYxLlBhdXNlEhIKCmF3YXlfc2VhdHMYMiADKA0aLQoLTGFiZWxzRW50cnkSCwoDa2V5GAEgASgJEg0KBXZhbHVlGAIgASgJOgI4ASLyAgoEU2VhdBIMCgRzZWF0GAEgASgNEhEKCXBsYXllcl9pZBgCIAEoCRILCgNib3QYAyABKAkSFAoMZGlzcGxheV9uYW1lGAQgASgJEhAKCHJlc2lnbmVkGAUgASgIEhAKCHJlc2VydmVkGAYgASgIEg8KB3JlbW92ZWQYByABKAgSDwoHc3ViamVjdBgIIAEoCRIRCglhdXRvcGlsb3QYCSABKAkSEQoJdGltZWRfb3V0GAogASgIEhEKCWZvcmZlaXRlZBgPIAEoCBIQCgh0aW1lb3V0cxgLIAEoDRIsCgl0aW1lX2xlZnQYDCABKAsyGS5nb29nbGUucHJvdG9idWYuRHVyYXRpb24SJwoEYmFuaxgNIAEoCzIZLmdvb2dsZS5wcm90b2J1Zi5EdXJhdGlvbhIsCghkZWFkbGluZRgOIAEoCzIaLmdvb2dsZS5wcm90b2J1Zi5UaW1lc3RhbXASEAoIZGVjbGluZWQYFCABKAgiRAoJTGVnYWxNb3ZlEiIKBG1vdmUYASABKAsyFC5nb29nbGUucHJvdG9idWYuQW55EhMKC2Rlc2NyaXB0aW9uGAIgASgJIpMBCgZSZXN1bHQSDwoHd2lubmVycxgBIAMoDRIOCgZyZWFzb24YAiABKAkSEwoLZGVzY3JpcHRpb24YAyABKAkSFQoNb2JqZWN0aXZlX21ldBgEIAEoCBIUCgxhYnNlbnRfc2VhdHMYBSADKA0SFwoKYWJvcnRlZF9ieRgGIAEoDUgAiAEBQg0KC19hYm9ydGVkX2J5IvUBCgVFdmVudBIPCgd2ZXJzaW9uGAEgASgNEgwKBGhhc2gYAiABKAwSJQoHcGF5bG9hZBgDIAEoCzIULmdvb2dsZS5wcm90b2J1Zi5BbnkSEwoLZGVzY3JpcHRpb24YBCABKAkSKAoEdGltZRgFIAEoCzIaLmdvb2dsZS5wcm90b2J1Zi5UaW1lc3RhbXASFAoMcHVibGljX2J5dGVzGAYgASgMEi0KDGhpZGRlbl9wYXJ0cxgHIAMoCzIXLnJhcHNoZWV0LnYxLkhpZGRlblBhcnQSIgoEdmlldxgIIAEoCzIULmdvb2dsZS5wcm90b2J1Zi5BbnkiWgoIU2NlbmFyaW8SCgoCaWQYASABKAkSDQoFdGl0bGUYAiABKAkSDQoFc3RvcnkYAyABKAkSEQoJb2JqZWN0aXZlGAQgASgJEhEKCW9wcG9uZW50cxgFIAMoCSpyCgpHYW1lU3RhdHVzEhsKF0dBTUVfU1RBVFVTX1VOU1BFQ0lGSUVEEAASFAoQR0FNRV9TVEFUVVNfT1BFThABEhcKE0dBTUVfU1RBVFVTX1JVTk5JTkcQAhIYChRHQU1FX1NUQVRVU19GSU5JU0hFRBADKmwKCE9uRXhwaXJ5EhkKFU9OX0VYUElSWV9VTlNQRUNJRklFRBAAEhUKEU9OX0VYUElSWV9GT1JGRUlUEAESEQoNT05fRVhQSVJZX0JPVBACEhsKF09OX0VYUElSWV9ERUZBVUxUX01PVkVTEAMqdwoMUHJvcG9zYWxLaW5kEh0KGVBST1BPU0FMX0tJTkRfVU5TUEVDSUZJRUQQABIWChJQUk9QT1NBTF9LSU5EX0RSQVcQARIXChNQUk9QT1NBTF9LSU5EX0FCT1JUEAISFwoTUFJPUE9TQUxfS0lORF9QQVVTRRADYgZwcm90bzM", [file_google_protobuf_any, file_google_protobuf_duration, file_google_protobuf_timestamp, file_rapsheet_v1_envelope]);
/**
 * Describes the message rapsheet.v1.Game.
 * Use `create(GameSchema)` to create a new message.
 */
export const GameSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 0);
/**
 * Describes the message rapsheet.v1.Clock.
 * Use `create(ClockSchema)` to create a new message.
 */
export const ClockSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 1);
/**
 * Describes the message rapsheet.v1.Takeback.
 * Use `create(TakebackSchema)` to create a new message.
 */
export const TakebackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 2);
/**
 * Describes the message rapsheet.v1.Proposal.
 * Use `create(ProposalSchema)` to create a new message.
 */
export const ProposalSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 3);
/**
 * Describes the message rapsheet.v1.Pause.
 * Use `create(PauseSchema)` to create a new message.
 */
export const PauseSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 4);
/**
 * Describes the message rapsheet.v1.GameSummary.
 * Use `create(GameSummarySchema)` to create a new message.
 */
export const GameSummarySchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 5);
/**
 * Describes the message rapsheet.v1.Seat.
 * Use `create(SeatSchema)` to create a new message.
 */
export const SeatSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 6);
/**
 * Describes the message rapsheet.v1.LegalMove.
 * Use `create(LegalMoveSchema)` to create a new message.
 */
export const LegalMoveSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 7);
/**
 * Describes the message rapsheet.v1.Result.
 * Use `create(ResultSchema)` to create a new message.
 */
export const ResultSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 8);
/**
 * Describes the message rapsheet.v1.Event.
 * Use `create(EventSchema)` to create a new message.
 */
export const EventSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 9);
/**
 * Describes the message rapsheet.v1.Scenario.
 * Use `create(ScenarioSchema)` to create a new message.
 */
export const ScenarioSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 10);
/**
 * @generated from enum rapsheet.v1.GameStatus
 */
export var GameStatus;
(function (GameStatus) {
    /**
     * @generated from enum value: GAME_STATUS_UNSPECIFIED = 0;
     */
    GameStatus[GameStatus["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * Waiting for players.
     *
     * @generated from enum value: GAME_STATUS_OPEN = 1;
     */
    GameStatus[GameStatus["OPEN"] = 1] = "OPEN";
    /**
     * @generated from enum value: GAME_STATUS_RUNNING = 2;
     */
    GameStatus[GameStatus["RUNNING"] = 2] = "RUNNING";
    /**
     * Over, for whatever reason: see the result.
     *
     * @generated from enum value: GAME_STATUS_FINISHED = 3;
     */
    GameStatus[GameStatus["FINISHED"] = 3] = "FINISHED";
})(GameStatus || (GameStatus = {}));
/**
 * Describes the enum rapsheet.v1.GameStatus.
 */
export const GameStatusSchema = /*@__PURE__*/ enumDesc(file_rapsheet_v1_game, 0);
/**
 * What happens when a seat's time is up.
 *
 * @generated from enum rapsheet.v1.OnExpiry
 */
export var OnExpiry;
(function (OnExpiry) {
    /**
     * The same as ON_EXPIRY_FORFEIT.
     *
     * @generated from enum value: ON_EXPIRY_UNSPECIFIED = 0;
     */
    OnExpiry[OnExpiry["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * The seat is out. If that ends the game, the reason is `timed_out`. On a seat's first move the
     * game is `aborted` instead, unless it is from ArrangeGame.
     *
     * @generated from enum value: ON_EXPIRY_FORFEIT = 1;
     */
    OnExpiry[OnExpiry["FORFEIT"] = 1] = "FORFEIT";
    /**
     * An autopilot plays on, until the player takes the seat back with SetAutopilot.
     *
     * @generated from enum value: ON_EXPIRY_BOT = 2;
     */
    OnExpiry[OnExpiry["BOT"] = 2] = "BOT";
    /**
     * The server makes default moves for the rest of that turn.
     *
     * @generated from enum value: ON_EXPIRY_DEFAULT_MOVES = 3;
     */
    OnExpiry[OnExpiry["DEFAULT_MOVES"] = 3] = "DEFAULT_MOVES";
})(OnExpiry || (OnExpiry = {}));
/**
 * Describes the enum rapsheet.v1.OnExpiry.
 */
export const OnExpirySchema = /*@__PURE__*/ enumDesc(file_rapsheet_v1_game, 1);
/**
 * @generated from enum rapsheet.v1.ProposalKind
 */
export var ProposalKind;
(function (ProposalKind) {
    /**
     * @generated from enum value: PROPOSAL_KIND_UNSPECIFIED = 0;
     */
    ProposalKind[ProposalKind["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * The game ends as `agreed_draw`.
     *
     * @generated from enum value: PROPOSAL_KIND_DRAW = 1;
     */
    ProposalKind[ProposalKind["DRAW"] = 1] = "DRAW";
    /**
     * The game ends as `aborted`, and counts for nothing.
     *
     * @generated from enum value: PROPOSAL_KIND_ABORT = 2;
     */
    ProposalKind[ProposalKind["ABORT"] = 2] = "ABORT";
    /**
     * @generated from enum value: PROPOSAL_KIND_PAUSE = 3;
     */
    ProposalKind[ProposalKind["PAUSE"] = 3] = "PAUSE";
})(ProposalKind || (ProposalKind = {}));
/**
 * Describes the enum rapsheet.v1.ProposalKind.
 */
export const ProposalKindSchema = /*@__PURE__*/ enumDesc(file_rapsheet_v1_game, 2);
