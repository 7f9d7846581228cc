// A game and its events, as a caller sees them.
import { enumDesc, fileDesc, messageDesc } from "@bufbuild/protobuf/codegenv2";
import { file_google_protobuf_any, file_google_protobuf_duration, file_google_protobuf_timestamp } from "@bufbuild/protobuf/wkt";
import { file_rapsheet_v1_envelope } from "./envelope_pb.js";
/**
 * Describes the file rapsheet/v1/game.proto.
 */
export const file_rapsheet_v1_game = /*@__PURE__*/ fileDesc("ChZyYXBzaGVldC92MS9nYW1lLnByb3RvEgtyYXBzaGVldC52MSK0BwoER2FtZRIKCgJpZBgBIAEoCRInCgZzdGF0dXMYAiABKA4yFy5yYXBzaGVldC52MS5HYW1lU3RhdHVzEg8KB3ZlcnNpb24YAyABKA0SEQoJaGVhZF9oYXNoGAQgASgMEhMKC3dhaXRpbmdfZm9yGAUgAygNEisKC2xlZ2FsX21vdmVzGAYgAygLMhYucmFwc2hlZXQudjEuTGVnYWxNb3ZlEiIKBHZpZXcYByABKAsyFC5nb29nbGUucHJvdG9idWYuQW55EiMKBnJlc3VsdBgIIAEoCzITLnJhcHNoZWV0LnYxLlJlc3VsdBIRCglnYW1lX3R5cGUYCSABKAkSDAoEaG9zdBgKIAEoCRISCgpzZWF0X2NvdW50GAsgASgNEiAKBXNlYXRzGAwgAygLMhEucmFwc2hlZXQudjEuU2VhdBIWCgl5b3VyX3NlYXQYDSABKA1IAIgBARIsCghkZWFkbGluZRgOIAEoCzIaLmdvb2dsZS5wcm90b2J1Zi5UaW1lc3RhbXASLwoMbW92ZV90aW1lb3V0GA8gASgLMhkuZ29vZ2xlLnByb3RvYnVmLkR1cmF0aW9uEg8KB3ByaXZhdGUYECABKAgSEwoLaW52aXRlX2NvZGUYESABKAkSEAoIc2NlbmFyaW8YEiABKAkSLQoGbGFiZWxzGBMgAygLMh0ucmFwc2hlZXQudjEuR2FtZS5MYWJlbHNFbnRyeRIhCgVjbG9jaxgUIAEoCzISLnJhcHNoZWV0LnYxLkNsb2NrEhcKD2FsbG93X2F1dG9waWxvdBgVIAEoCBIXCg9hbGxvd190YWtlYmFja3MYFiABKAgSFAoMc2ltdWx0YW5lb3VzGBcgASgIEg4KBmNhc3VhbBgYIAEoCBISCgpyZW1hdGNoX29mGBkgASgJEhIKCnJlbWF0Y2hfaWQYGiABKAkSJwoIdGFrZWJhY2sYGyABKAsyFS5yYXBzaGVldC52MS5UYWtlYmFjaxIcChRjYW5fcmVxdWVzdF90YWtlYmFjaxgcIAEoCBIbChNjYW5fYW5zd2VyX3Rha2ViYWNrGB0gASgIEhkKEWNhbl9zZXRfYXV0b3BpbG90GB4gASgIEg0KBXJhdGVkGB8gASgIEhUKDXJ1bGVzX3ZlcnNpb24YICABKA0SDgoGa2lja2VkGCEgASgIGi0KC0xhYmVsc0VudHJ5EgsKA2tleRgBIAEoCRINCgV2YWx1ZRgCIAEoCToCOAFCDAoKX3lvdXJfc2VhdCLCAQoFQ2xvY2sSKwoIcGVyX3R1cm4YASABKAsyGS5nb29nbGUucHJvdG9idWYuRHVyYXRpb24SJwoEYmFuaxgCIAEoCzIZLmdvb2dsZS5wcm90b2J1Zi5EdXJhdGlvbhIsCglpbmNyZW1lbnQYAyABKAsyGS5nb29nbGUucHJvdG9idWYuRHVyYXRpb24SKAoJb25fZXhwaXJ5GAQgASgOMhUucmFwc2hlZXQudjEuT25FeHBpcnkSCwoDYm90GAUgASgJImoKCFRha2ViYWNrEgwKBHNlYXQYASABKA0SEgoKdG9fdmVyc2lvbhgCIAEoDRIXCg9yZXF1ZXN0X3ZlcnNpb24YAyABKA0SEwoLd2FpdGluZ19mb3IYBCADKA0SDgoGYWdyZWVkGAUgAygNIqAFCgtHYW1lU3VtbWFyeRIKCgJpZBgBIAEoCRInCgZzdGF0dXMYAiABKA4yFy5yYXBzaGVldC52MS5HYW1lU3RhdHVzEiMKBnJlc3VsdBgDIAEoCzITLnJhcHNoZWV0LnYxLlJlc3VsdBIRCglnYW1lX3R5cGUYBCABKAkSDAoEaG9zdBgFIAEoCRISCgpzZWF0X2NvdW50GAYgASgNEiAKBXNlYXRzGAcgAygLMhEucmFwc2hlZXQudjEuU2VhdBITCgt3YWl0aW5nX2ZvchgIIAMoDRIPCgdwcml2YXRlGAkgASgIEhAKCHNjZW5hcmlvGAogASgJEi8KC2NyZWF0ZV90aW1lGAsgASgLMhouZ29vZ2xlLnByb3RvYnVmLlRpbWVzdGFtcBI0CgZsYWJlbHMYDCADKAsyJC5yYXBzaGVldC52MS5HYW1lU3VtbWFyeS5MYWJlbHNFbnRyeRIsCghkZWFkbGluZRgNIAEoCzIaLmdvb2dsZS5wcm90b2J1Zi5UaW1lc3RhbXASLwoLZmluaXNoX3RpbWUYDiABKAsyGi5nb29nbGUucHJvdG9idWYuVGltZXN0YW1wEiEKBWNsb2NrGA8gASgLMhIucmFwc2hlZXQudjEuQ2xvY2sSFwoPYWxsb3dfYXV0b3BpbG90GBAgASgIEhcKD2FsbG93X3Rha2ViYWNrcxgRIAEoCBIUCgxzaW11bHRhbmVvdXMYEiABKAgSDgoGY2FzdWFsGBMgASgIEhIKCnJlbWF0Y2hfb2YYFCABKAkSDQoFcmF0ZWQYFSABKAgSFQoNcnVsZXNfdmVyc2lvbhgWIAEoDRotCgtMYWJlbHNFbnRyeRILCgNrZXkYASABKAkSDQoFdmFsdWUYAiABKAk6AjgBIuACCgRTZWF0EgwKBHNlYXQYASABKA0SEQoJcGxheWVyX2lkGAIgASgJEgsKA2JvdBgDIAEoCRIUCgxkaXNwbGF5X25hbWUYBCABKAkSEAoIcmVzaWduZWQYBSABKAgSEAoIcmVzZXJ2ZWQYBiABKAgSDwoHcmVtb3ZlZBgHIAEoCBIPCgdzdWJqZWN0GAggASgJEhEKCWF1dG9waWxvdBgJIAEoCRIRCgl0aW1lZF9vdXQYCiABKAgSEQoJZm9yZmVpdGVkGA8gASgIEhAKCHRpbWVvdXRzGAsgASgNEiwKCXRpbWVfbGVmdBgMIAEoCzIZLmdvb2dsZS5wcm90b2J1Zi5EdXJhdGlvbhInCgRiYW5rGA0gASgLMhkuZ29vZ2xlLnByb3RvYnVmLkR1cmF0aW9uEiwKCGRlYWRsaW5lGA4gASgLMhouZ29vZ2xlLnByb3RvYnVmLlRpbWVzdGFtcCJECglMZWdhbE1vdmUSIgoEbW92ZRgBIAEoCzIULmdvb2dsZS5wcm90b2J1Zi5BbnkSEwoLZGVzY3JpcHRpb24YAiABKAkiVQoGUmVzdWx0Eg8KB3dpbm5lcnMYASADKA0SDgoGcmVhc29uGAIgASgJEhMKC2Rlc2NyaXB0aW9uGAMgASgJEhUKDW9iamVjdGl2ZV9tZXQYBCABKAgi9QEKBUV2ZW50Eg8KB3ZlcnNpb24YASABKA0SDAoEaGFzaBgCIAEoDBIlCgdwYXlsb2FkGAMgASgLMhQuZ29vZ2xlLnByb3RvYnVmLkFueRITCgtkZXNjcmlwdGlvbhgEIAEoCRIoCgR0aW1lGAUgASgLMhouZ29vZ2xlLnByb3RvYnVmLlRpbWVzdGFtcBIUCgxwdWJsaWNfYnl0ZXMYBiABKAwSLQoMaGlkZGVuX3BhcnRzGAcgAygLMhcucmFwc2hlZXQudjEuSGlkZGVuUGFydBIiCgR2aWV3GAggASgLMhQuZ29vZ2xlLnByb3RvYnVmLkFueSJaCghTY2VuYXJpbxIKCgJpZBgBIAEoCRINCgV0aXRsZRgCIAEoCRINCgVzdG9yeRgDIAEoCRIRCglvYmplY3RpdmUYBCABKAkSEQoJb3Bwb25lbnRzGAUgAygJKnIKCkdhbWVTdGF0dXMSGwoXR0FNRV9TVEFUVVNfVU5TUEVDSUZJRUQQABIUChBHQU1FX1NUQVRVU19PUEVOEAESFwoTR0FNRV9TVEFUVVNfUlVOTklORxACEhgKFEdBTUVfU1RBVFVTX0ZJTklTSEVEEAMqbAoIT25FeHBpcnkSGQoVT05fRVhQSVJZX1VOU1BFQ0lGSUVEEAASFQoRT05fRVhQSVJZX0ZPUkZFSVQQARIRCg1PTl9FWFBJUllfQk9UEAISGwoXT05fRVhQSVJZX0RFRkFVTFRfTU9WRVMQA2IGcHJvdG8z", [file_google_protobuf_any, file_google_protobuf_duration, file_google_protobuf_timestamp, file_rapsheet_v1_envelope]);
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
 * Describes the message rapsheet.v1.GameSummary.
 * Use `create(GameSummarySchema)` to create a new message.
 */
export const GameSummarySchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 3);
/**
 * Describes the message rapsheet.v1.Seat.
 * Use `create(SeatSchema)` to create a new message.
 */
export const SeatSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 4);
/**
 * Describes the message rapsheet.v1.LegalMove.
 * Use `create(LegalMoveSchema)` to create a new message.
 */
export const LegalMoveSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 5);
/**
 * Describes the message rapsheet.v1.Result.
 * Use `create(ResultSchema)` to create a new message.
 */
export const ResultSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 6);
/**
 * Describes the message rapsheet.v1.Event.
 * Use `create(EventSchema)` to create a new message.
 */
export const EventSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 7);
/**
 * Describes the message rapsheet.v1.Scenario.
 * Use `create(ScenarioSchema)` to create a new message.
 */
export const ScenarioSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_game, 8);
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
     * The seat is out. If that ends the game, the reason is `timed_out`.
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
