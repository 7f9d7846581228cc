// Chase: police cars race through a city to arrest the crook Ede. C1 to C26 are the rules in
// docs/chase.md. Seats count from 0, and a space is named by its `Space.id`.
import { enumDesc, fileDesc, messageDesc } from "@bufbuild/protobuf/codegenv2";
/**
 * Describes the file rapsheet/games/chase/v1/chase.proto.
 */
export const file_rapsheet_games_chase_v1_chase = /*@__PURE__*/ fileDesc("CiNyYXBzaGVldC9nYW1lcy9jaGFzZS92MS9jaGFzZS5wcm90bxIXcmFwc2hlZXQuZ2FtZXMuY2hhc2UudjEiHQoHT3B0aW9ucxISCgptYXhfcm91bmRzGAEgASgNIpgBCgdDb250ZW50Ei4KBnNwYWNlcxgBIAMoCzIeLnJhcHNoZWV0LmdhbWVzLmNoYXNlLnYxLlNwYWNlEjAKB3N0cmVldHMYAiADKAsyHy5yYXBzaGVldC5nYW1lcy5jaGFzZS52MS5TdHJlZXQSKwoEbmV3cxgDIAMoCzIdLnJhcHNoZWV0LmdhbWVzLmNoYXNlLnYxLk5ld3Mi7gEKBVNwYWNlEgoKAmlkGAEgASgJEjAKBGtpbmQYAiABKA4yIi5yYXBzaGVldC5nYW1lcy5jaGFzZS52MS5TcGFjZUtpbmQSCQoBeBgDIAEoDRIJCgF5GAQgASgNEjMKCGJ1aWxkaW5nGAUgASgOMiEucmFwc2hlZXQuZ2FtZXMuY2hhc2UudjEuQnVpbGRpbmcSLwoGY29sb3VyGAYgASgOMh8ucmFwc2hlZXQuZ2FtZXMuY2hhc2UudjEuQ29sb3VyEisKBHNpZGUYByABKA4yHS5yYXBzaGVldC5nYW1lcy5jaGFzZS52MS5TaWRlIikKBlN0cmVldBIOCgZzcGFjZXMYASADKAkSDwoHb25lX3dheRgCIAEoCCJ0CgROZXdzEi8KBGtpbmQYASABKA4yIS5yYXBzaGVldC5nYW1lcy5jaGFzZS52MS5DYXJkS2luZBINCgVzdGVwcxgCIAEoDRIOCgZ0YXJnZXQYAyABKAkSEgoFY291bnQYBCABKA1IAIgBAUIICgZfY291bnQiVgoEQ2FyZBIvCgRraW5kGAEgASgOMiEucmFwc2hlZXQuZ2FtZXMuY2hhc2UudjEuQ2FyZEtpbmQSDQoFc3RlcHMYAiABKA0SDgoGdGFyZ2V0GAMgASgJIo4ECgRWaWV3EjAKB3BsYXllcnMYASADKAsyHy5yYXBzaGVldC5nYW1lcy5jaGFzZS52MS5QbGF5ZXISDQoFcm91bmQYAiABKA0SEQoEdHVybhgDIAEoDUgAiAEBEjMKCGRlY2lzaW9uGAQgASgOMiEucmFwc2hlZXQuZ2FtZXMuY2hhc2UudjEuRGVjaXNpb24SDAoEcm9sbBgFIAEoDRIzCghidWlsZGluZxgGIAEoDjIhLnJhcHNoZWV0LmdhbWVzLmNoYXNlLnYxLkJ1aWxkaW5nEiwKA3ZhbhgHIAEoDjIfLnJhcHNoZWV0LmdhbWVzLmNoYXNlLnYxLkNvbG91chINCgVzY2VuZRgIIAEoCRIWCglwdWJfb3duZXIYCSABKA1IAYgBARIUCgxjaGFuZ2VzX2xlZnQYCiABKA0SEAoIYmFycmllcnMYCyADKAkSGQoRYmFycmllcnNfaW5fZGVwb3QYDCABKA0SDgoGcm91dGVzGA0gAygNEhUKDWJ1aWxkaW5nX3BpbGUYDiABKA0SEAoIdmFuX3BpbGUYDyABKA0SEQoJbmV3c19waWxlGBAgASgNEhUKDW5ld3NfZGlzY2FyZHMYESABKA0SGAoLYXJyZXN0ZWRfYnkYEiABKA1IAogBAUIHCgVfdHVybkIMCgpfcHViX293bmVyQg4KDF9hcnJlc3RlZF9ieSJZCgZQbGF5ZXISDQoFc3BhY2UYASABKAkSEgoKY2FyZF9jb3VudBgCIAEoDRIsCgVjYXJkcxgDIAMoCzIdLnJhcHNoZWV0LmdhbWVzLmNoYXNlLnYxLkNhcmQiSQoFRHJpdmUSEwoLZGVzdGluYXRpb24YASABKAkSKwoEY2FyZBgCIAEoCzIdLnJhcHNoZWV0LmdhbWVzLmNoYXNlLnYxLkNhcmQiSwoHQmFja091dBITCgtkZXN0aW5hdGlvbhgBIAEoCRIrCgRjYXJkGAIgASgLMh0ucmFwc2hlZXQuZ2FtZXMuY2hhc2UudjEuQ2FyZCIGCgRTdGF5Ih0KDFBsYWNlQmFycmllchINCgVzcGFjZRgBIAEoCSIeCg1SZW1vdmVCYXJyaWVyEg0KBXNwYWNlGAEgASgJIhAKDkRlY2xpbmVCYXJyaWVyIiAKDkFubm91bmNlQXJyZXN0Eg4KBnJvdXRlcxgBIAMoDSIJCgdQbGF5UHViIgwKCkRlY2xpbmVQdWIiXAoJRGllUm9sbGVkEgwKBHNlYXQYASABKA0SDgoGcm9sbGVkGAIgAygNEjEKB3B1cnBvc2UYAyABKA4yIC5yYXBzaGVldC5nYW1lcy5jaGFzZS52MS5QdXJwb3NlIh0KDVN0YXJ0ZXJDaG9zZW4SDAoEc2VhdBgBIAEoDSJVCglDYXJEcml2ZW4SDAoEc2VhdBgBIAEoDRINCgVyb3V0ZRgCIAMoCRIrCgRjYXJkGAMgASgLMh0ucmFwc2hlZXQuZ2FtZXMuY2hhc2UudjEuQ2FyZCIaCgpDYXJUcmFwcGVkEgwKBHNlYXQYASABKA0iWAoMQ2FyQmFja2VkT3V0EgwKBHNlYXQYASABKA0SDQoFcm91dGUYAiADKAkSKwoEY2FyZBgDIAEoCzIdLnJhcHNoZWV0LmdhbWVzLmNoYXNlLnYxLkNhcmQiGQoJQ2FyU3RheWVkEgwKBHNlYXQYASABKA0iMgoNQ2FyRGlzcGF0Y2hlZBIMCgRzZWF0GAEgASgNEhMKC2Rlc3RpbmF0aW9uGAIgASgJIjUKDENhcldpdGhkcmF3bhIMCgRzZWF0GAEgASgNEhcKD2NhcmRzX2Rpc2NhcmRlZBgCIAEoDSJVChBCdWlsZGluZ1R1cm5lZFVwEgwKBHNlYXQYASABKA0SMwoIYnVpbGRpbmcYAiABKA4yIS5yYXBzaGVldC5nYW1lcy5jaGFzZS52MS5CdWlsZGluZyJJCgtWYW5UdXJuZWRVcBIMCgRzZWF0GAEgASgNEiwKA3ZhbhgCIAEoDjIfLnJhcHNoZWV0LmdhbWVzLmNoYXNlLnYxLkNvbG91ciIcCgtFZGVBcHBlYXJlZBINCgVzY2VuZRgBIAEoCSIzCgxTY2VuZUNoYW5nZWQSDQoFc2NlbmUYASABKAkSFAoMY2hhbmdlc19sZWZ0GAIgASgNIlQKCU5ld3NEcmF3bhIMCgRzZWF0GAEgASgNEisKBGNhcmQYAiABKAsyHS5yYXBzaGVldC5nYW1lcy5jaGFzZS52MS5DYXJkEgwKBGtlcHQYAyABKAgiRwoKTmV3c0xhcHNlZBIMCgRzZWF0GAEgASgNEisKBGNhcmQYAiABKAsyHS5yYXBzaGVldC5nYW1lcy5jaGFzZS52MS5DYXJkIh0KDE5ld3NSZWZpbGxlZBINCgVjYXJkcxgBIAEoDSIsCg1CYXJyaWVyUGxhY2VkEgwKBHNlYXQYASABKA0SDQoFc3BhY2UYAiABKAkiLQoOQmFycmllclJlbW92ZWQSDAoEc2VhdBgBIAEoDRINCgVzcGFjZRgCIAEoCSIfCg9CYXJyaWVyRGVjbGluZWQSDAoEc2VhdBgBIAEoDSIqCgtFZGVDb3JuZXJlZBIMCgRzZWF0GAEgASgNEg0KBXNjZW5lGAIgASgJIi8KD0FycmVzdEFubm91bmNlZBIMCgRzZWF0GAEgASgNEg4KBnJvdXRlcxgCIAMoDSIZCglQdWJQbGF5ZWQSDAoEc2VhdBgBIAEoDSIbCgtQdWJEZWNsaW5lZBIMCgRzZWF0GAEgASgNIkwKDEFycmVzdFJvbGxlZBIMCgRzZWF0GAEgASgNEg4KBnJvbGxlZBgCIAMoDRIOCgZyb3V0ZXMYAyADKA0SDgoGY2F1Z2h0GAQgASgIIhwKC0VkZVJldHVybmVkEg0KBXNjZW5lGAEgASgJIhwKCkVkZUVzY2FwZWQSDgoGcm91bmRzGAEgASgNKssBCglTcGFjZUtpbmQSGgoWU1BBQ0VfS0lORF9VTlNQRUNJRklFRBAAEhQKEFNQQUNFX0tJTkRfUExBSU4QARIUChBTUEFDRV9LSU5EX1NDRU5FEAISGwoXU1BBQ0VfS0lORF9IRUFEUVVBUlRFUlMQAxIUChBTUEFDRV9LSU5EX1BBVUxFEAQSFAoQU1BBQ0VfS0lORF9TVEFSVBAFEhMKD1NQQUNFX0tJTkRfTkVXUxAGEhgKFFNQQUNFX0tJTkRfUk9BRFdPUktTEAcqiwEKCEJ1aWxkaW5nEhgKFEJVSUxESU5HX1VOU1BFQ0lGSUVEEAASEQoNQlVJTERJTkdfQkFOSxABEhQKEEJVSUxESU5HX0ZBQ1RPUlkQAhITCg9CVUlMRElOR19NVVNFVU0QAxITCg9CVUlMRElOR19DSFVSQ0gQBBISCg5CVUlMRElOR19WSUxMQRAFKngKBkNvbG91chIWChJDT0xPVVJfVU5TUEVDSUZJRUQQABIOCgpDT0xPVVJfUkVEEAESDwoLQ09MT1VSX0JMVUUQAhIQCgxDT0xPVVJfR1JFRU4QAxIRCg1DT0xPVVJfWUVMTE9XEAQSEAoMQ09MT1VSX1dISVRFEAUqWgoEU2lkZRIUChBTSURFX1VOU1BFQ0lGSUVEEAASDgoKU0lERV9OT1JUSBABEg0KCVNJREVfRUFTVBACEg4KClNJREVfU09VVEgQAxINCglTSURFX1dFU1QQBCrUAgoIQ2FyZEtpbmQSGQoVQ0FSRF9LSU5EX1VOU1BFQ0lGSUVEEAASHQoZQ0FSRF9LSU5EX0JVSUxESU5HX0NIQU5HRRABEhgKFENBUkRfS0lORF9WQU5fQ0hBTkdFEAISGwoXQ0FSRF9LSU5EX0RSSVZJTkdfT1JERVIQAxIbChdDQVJEX0tJTkRfQkFDS19UT19TVEFSVBAEEhsKF0NBUkRfS0lORF9QTEFDRV9CQVJSSUVSEAUSGgoWQ0FSRF9LSU5EX01PVkVfQkFSUklFUhAGEhwKGENBUkRfS0lORF9SRU1PVkVfQkFSUklFUhAHEhkKFUNBUkRfS0lORF9GSU5HRVJQUklOVBAIEhgKFENBUkRfS0lORF9CTFVFX0xJR0hUEAkSGwoXQ0FSRF9LSU5EX1JFSU5GT1JDRU1FTlQQChIRCg1DQVJEX0tJTkRfUFVCEAsqjAIKCERlY2lzaW9uEhgKFERFQ0lTSU9OX1VOU1BFQ0lGSUVEEAASEgoOREVDSVNJT05fRFJJVkUQARIXChNERUNJU0lPTl9EUklWRV9BV0FZEAISFQoRREVDSVNJT05fQkFDS19PVVQQAxIeChpERUNJU0lPTl9NQVlfUExBQ0VfQkFSUklFUhAEEhoKFkRFQ0lTSU9OX1BMQUNFX0JBUlJJRVIQBRIZChVERUNJU0lPTl9NT1ZFX0JBUlJJRVIQBhIbChdERUNJU0lPTl9SRU1PVkVfQkFSUklFUhAHEhwKGERFQ0lTSU9OX0FOTk9VTkNFX0FSUkVTVBAIEhAKDERFQ0lTSU9OX1BVQhAJKmEKB1B1cnBvc2USFwoTUFVSUE9TRV9VTlNQRUNJRklFRBAAEhMKD1BVUlBPU0VfT1BFTklORxABEhAKDFBVUlBPU0VfTU9WRRACEhYKElBVUlBPU0VfRFJJVkVfQVdBWRADYgZwcm90bzM");
/**
 * Describes the message rapsheet.games.chase.v1.Options.
 * Use `create(OptionsSchema)` to create a new message.
 */
export const OptionsSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 0);
/**
 * Describes the message rapsheet.games.chase.v1.Content.
 * Use `create(ContentSchema)` to create a new message.
 */
export const ContentSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 1);
/**
 * Describes the message rapsheet.games.chase.v1.Space.
 * Use `create(SpaceSchema)` to create a new message.
 */
export const SpaceSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 2);
/**
 * Describes the message rapsheet.games.chase.v1.Street.
 * Use `create(StreetSchema)` to create a new message.
 */
export const StreetSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 3);
/**
 * Describes the message rapsheet.games.chase.v1.News.
 * Use `create(NewsSchema)` to create a new message.
 */
export const NewsSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 4);
/**
 * Describes the message rapsheet.games.chase.v1.Card.
 * Use `create(CardSchema)` to create a new message.
 */
export const CardSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 5);
/**
 * Describes the message rapsheet.games.chase.v1.View.
 * Use `create(ViewSchema)` to create a new message.
 */
export const ViewSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 6);
/**
 * Describes the message rapsheet.games.chase.v1.Player.
 * Use `create(PlayerSchema)` to create a new message.
 */
export const PlayerSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 7);
/**
 * Describes the message rapsheet.games.chase.v1.Drive.
 * Use `create(DriveSchema)` to create a new message.
 */
export const DriveSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 8);
/**
 * Describes the message rapsheet.games.chase.v1.BackOut.
 * Use `create(BackOutSchema)` to create a new message.
 */
export const BackOutSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 9);
/**
 * Describes the message rapsheet.games.chase.v1.Stay.
 * Use `create(StaySchema)` to create a new message.
 */
export const StaySchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 10);
/**
 * Describes the message rapsheet.games.chase.v1.PlaceBarrier.
 * Use `create(PlaceBarrierSchema)` to create a new message.
 */
export const PlaceBarrierSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 11);
/**
 * Describes the message rapsheet.games.chase.v1.RemoveBarrier.
 * Use `create(RemoveBarrierSchema)` to create a new message.
 */
export const RemoveBarrierSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 12);
/**
 * Describes the message rapsheet.games.chase.v1.DeclineBarrier.
 * Use `create(DeclineBarrierSchema)` to create a new message.
 */
export const DeclineBarrierSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 13);
/**
 * Describes the message rapsheet.games.chase.v1.AnnounceArrest.
 * Use `create(AnnounceArrestSchema)` to create a new message.
 */
export const AnnounceArrestSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 14);
/**
 * Describes the message rapsheet.games.chase.v1.PlayPub.
 * Use `create(PlayPubSchema)` to create a new message.
 */
export const PlayPubSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 15);
/**
 * Describes the message rapsheet.games.chase.v1.DeclinePub.
 * Use `create(DeclinePubSchema)` to create a new message.
 */
export const DeclinePubSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 16);
/**
 * Describes the message rapsheet.games.chase.v1.DieRolled.
 * Use `create(DieRolledSchema)` to create a new message.
 */
export const DieRolledSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 17);
/**
 * Describes the message rapsheet.games.chase.v1.StarterChosen.
 * Use `create(StarterChosenSchema)` to create a new message.
 */
export const StarterChosenSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 18);
/**
 * Describes the message rapsheet.games.chase.v1.CarDriven.
 * Use `create(CarDrivenSchema)` to create a new message.
 */
export const CarDrivenSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 19);
/**
 * Describes the message rapsheet.games.chase.v1.CarTrapped.
 * Use `create(CarTrappedSchema)` to create a new message.
 */
export const CarTrappedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 20);
/**
 * Describes the message rapsheet.games.chase.v1.CarBackedOut.
 * Use `create(CarBackedOutSchema)` to create a new message.
 */
export const CarBackedOutSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 21);
/**
 * Describes the message rapsheet.games.chase.v1.CarStayed.
 * Use `create(CarStayedSchema)` to create a new message.
 */
export const CarStayedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 22);
/**
 * Describes the message rapsheet.games.chase.v1.CarDispatched.
 * Use `create(CarDispatchedSchema)` to create a new message.
 */
export const CarDispatchedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 23);
/**
 * Describes the message rapsheet.games.chase.v1.CarWithdrawn.
 * Use `create(CarWithdrawnSchema)` to create a new message.
 */
export const CarWithdrawnSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 24);
/**
 * Describes the message rapsheet.games.chase.v1.BuildingTurnedUp.
 * Use `create(BuildingTurnedUpSchema)` to create a new message.
 */
export const BuildingTurnedUpSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 25);
/**
 * Describes the message rapsheet.games.chase.v1.VanTurnedUp.
 * Use `create(VanTurnedUpSchema)` to create a new message.
 */
export const VanTurnedUpSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 26);
/**
 * Describes the message rapsheet.games.chase.v1.EdeAppeared.
 * Use `create(EdeAppearedSchema)` to create a new message.
 */
export const EdeAppearedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 27);
/**
 * Describes the message rapsheet.games.chase.v1.SceneChanged.
 * Use `create(SceneChangedSchema)` to create a new message.
 */
export const SceneChangedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 28);
/**
 * Describes the message rapsheet.games.chase.v1.NewsDrawn.
 * Use `create(NewsDrawnSchema)` to create a new message.
 */
export const NewsDrawnSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 29);
/**
 * Describes the message rapsheet.games.chase.v1.NewsLapsed.
 * Use `create(NewsLapsedSchema)` to create a new message.
 */
export const NewsLapsedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 30);
/**
 * Describes the message rapsheet.games.chase.v1.NewsRefilled.
 * Use `create(NewsRefilledSchema)` to create a new message.
 */
export const NewsRefilledSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 31);
/**
 * Describes the message rapsheet.games.chase.v1.BarrierPlaced.
 * Use `create(BarrierPlacedSchema)` to create a new message.
 */
export const BarrierPlacedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 32);
/**
 * Describes the message rapsheet.games.chase.v1.BarrierRemoved.
 * Use `create(BarrierRemovedSchema)` to create a new message.
 */
export const BarrierRemovedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 33);
/**
 * Describes the message rapsheet.games.chase.v1.BarrierDeclined.
 * Use `create(BarrierDeclinedSchema)` to create a new message.
 */
export const BarrierDeclinedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 34);
/**
 * Describes the message rapsheet.games.chase.v1.EdeCornered.
 * Use `create(EdeCorneredSchema)` to create a new message.
 */
export const EdeCorneredSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 35);
/**
 * Describes the message rapsheet.games.chase.v1.ArrestAnnounced.
 * Use `create(ArrestAnnouncedSchema)` to create a new message.
 */
export const ArrestAnnouncedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 36);
/**
 * Describes the message rapsheet.games.chase.v1.PubPlayed.
 * Use `create(PubPlayedSchema)` to create a new message.
 */
export const PubPlayedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 37);
/**
 * Describes the message rapsheet.games.chase.v1.PubDeclined.
 * Use `create(PubDeclinedSchema)` to create a new message.
 */
export const PubDeclinedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 38);
/**
 * Describes the message rapsheet.games.chase.v1.ArrestRolled.
 * Use `create(ArrestRolledSchema)` to create a new message.
 */
export const ArrestRolledSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 39);
/**
 * Describes the message rapsheet.games.chase.v1.EdeReturned.
 * Use `create(EdeReturnedSchema)` to create a new message.
 */
export const EdeReturnedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 40);
/**
 * Describes the message rapsheet.games.chase.v1.EdeEscaped.
 * Use `create(EdeEscapedSchema)` to create a new message.
 */
export const EdeEscapedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_games_chase_v1_chase, 41);
/**
 * @generated from enum rapsheet.games.chase.v1.SpaceKind
 */
export var SpaceKind;
(function (SpaceKind) {
    /**
     * @generated from enum value: SPACE_KIND_UNSPECIFIED = 0;
     */
    SpaceKind[SpaceKind["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * @generated from enum value: SPACE_KIND_PLAIN = 1;
     */
    SpaceKind[SpaceKind["PLAIN"] = 1] = "PLAIN";
    /**
     * @generated from enum value: SPACE_KIND_SCENE = 2;
     */
    SpaceKind[SpaceKind["SCENE"] = 2] = "SCENE";
    /**
     * Blue. Turns up a building card.
     *
     * @generated from enum value: SPACE_KIND_HEADQUARTERS = 3;
     */
    SpaceKind[SpaceKind["HEADQUARTERS"] = 3] = "HEADQUARTERS";
    /**
     * Brown. The informer Paule turns up a van card.
     *
     * @generated from enum value: SPACE_KIND_PAULE = 4;
     */
    SpaceKind[SpaceKind["PAULE"] = 4] = "PAULE";
    /**
     * @generated from enum value: SPACE_KIND_START = 5;
     */
    SpaceKind[SpaceKind["START"] = 5] = "START";
    /**
     * @generated from enum value: SPACE_KIND_NEWS = 6;
     */
    SpaceKind[SpaceKind["NEWS"] = 6] = "NEWS";
    /**
     * @generated from enum value: SPACE_KIND_ROADWORKS = 7;
     */
    SpaceKind[SpaceKind["ROADWORKS"] = 7] = "ROADWORKS";
})(SpaceKind || (SpaceKind = {}));
/**
 * Describes the enum rapsheet.games.chase.v1.SpaceKind.
 */
export const SpaceKindSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_chase_v1_chase, 0);
/**
 * @generated from enum rapsheet.games.chase.v1.Building
 */
export var Building;
(function (Building) {
    /**
     * @generated from enum value: BUILDING_UNSPECIFIED = 0;
     */
    Building[Building["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * @generated from enum value: BUILDING_BANK = 1;
     */
    Building[Building["BANK"] = 1] = "BANK";
    /**
     * @generated from enum value: BUILDING_FACTORY = 2;
     */
    Building[Building["FACTORY"] = 2] = "FACTORY";
    /**
     * @generated from enum value: BUILDING_MUSEUM = 3;
     */
    Building[Building["MUSEUM"] = 3] = "MUSEUM";
    /**
     * @generated from enum value: BUILDING_CHURCH = 4;
     */
    Building[Building["CHURCH"] = 4] = "CHURCH";
    /**
     * @generated from enum value: BUILDING_VILLA = 5;
     */
    Building[Building["VILLA"] = 5] = "VILLA";
})(Building || (Building = {}));
/**
 * Describes the enum rapsheet.games.chase.v1.Building.
 */
export const BuildingSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_chase_v1_chase, 1);
/**
 * Of a van, and of the five scenes that it points to.
 *
 * @generated from enum rapsheet.games.chase.v1.Colour
 */
export var Colour;
(function (Colour) {
    /**
     * @generated from enum value: COLOUR_UNSPECIFIED = 0;
     */
    Colour[Colour["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * @generated from enum value: COLOUR_RED = 1;
     */
    Colour[Colour["RED"] = 1] = "RED";
    /**
     * @generated from enum value: COLOUR_BLUE = 2;
     */
    Colour[Colour["BLUE"] = 2] = "BLUE";
    /**
     * @generated from enum value: COLOUR_GREEN = 3;
     */
    Colour[Colour["GREEN"] = 3] = "GREEN";
    /**
     * @generated from enum value: COLOUR_YELLOW = 4;
     */
    Colour[Colour["YELLOW"] = 4] = "YELLOW";
    /**
     * @generated from enum value: COLOUR_WHITE = 5;
     */
    Colour[Colour["WHITE"] = 5] = "WHITE";
})(Colour || (Colour = {}));
/**
 * Describes the enum rapsheet.games.chase.v1.Colour.
 */
export const ColourSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_chase_v1_chase, 2);
/**
 * North is up, towards a smaller y.
 *
 * @generated from enum rapsheet.games.chase.v1.Side
 */
export var Side;
(function (Side) {
    /**
     * @generated from enum value: SIDE_UNSPECIFIED = 0;
     */
    Side[Side["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * @generated from enum value: SIDE_NORTH = 1;
     */
    Side[Side["NORTH"] = 1] = "NORTH";
    /**
     * @generated from enum value: SIDE_EAST = 2;
     */
    Side[Side["EAST"] = 2] = "EAST";
    /**
     * @generated from enum value: SIDE_SOUTH = 3;
     */
    Side[Side["SOUTH"] = 3] = "SOUTH";
    /**
     * @generated from enum value: SIDE_WEST = 4;
     */
    Side[Side["WEST"] = 4] = "WEST";
})(Side || (Side = {}));
/**
 * Describes the enum rapsheet.games.chase.v1.Side.
 */
export const SideSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_chase_v1_chase, 3);
/**
 * @generated from enum rapsheet.games.chase.v1.CardKind
 */
export var CardKind;
(function (CardKind) {
    /**
     * @generated from enum value: CARD_KIND_UNSPECIFIED = 0;
     */
    CardKind[CardKind["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * These are carried out at once.
     *
     * @generated from enum value: CARD_KIND_BUILDING_CHANGE = 1;
     */
    CardKind[CardKind["BUILDING_CHANGE"] = 1] = "BUILDING_CHANGE";
    /**
     * @generated from enum value: CARD_KIND_VAN_CHANGE = 2;
     */
    CardKind[CardKind["VAN_CHANGE"] = 2] = "VAN_CHANGE";
    /**
     * @generated from enum value: CARD_KIND_DRIVING_ORDER = 3;
     */
    CardKind[CardKind["DRIVING_ORDER"] = 3] = "DRIVING_ORDER";
    /**
     * The driving order whose target is the player's own start.
     *
     * @generated from enum value: CARD_KIND_BACK_TO_START = 4;
     */
    CardKind[CardKind["BACK_TO_START"] = 4] = "BACK_TO_START";
    /**
     * @generated from enum value: CARD_KIND_PLACE_BARRIER = 5;
     */
    CardKind[CardKind["PLACE_BARRIER"] = 5] = "PLACE_BARRIER";
    /**
     * @generated from enum value: CARD_KIND_MOVE_BARRIER = 6;
     */
    CardKind[CardKind["MOVE_BARRIER"] = 6] = "MOVE_BARRIER";
    /**
     * @generated from enum value: CARD_KIND_REMOVE_BARRIER = 7;
     */
    CardKind[CardKind["REMOVE_BARRIER"] = 7] = "REMOVE_BARRIER";
    /**
     * These are kept, in secret.
     *
     * @generated from enum value: CARD_KIND_FINGERPRINT = 8;
     */
    CardKind[CardKind["FINGERPRINT"] = 8] = "FINGERPRINT";
    /**
     * @generated from enum value: CARD_KIND_BLUE_LIGHT = 9;
     */
    CardKind[CardKind["BLUE_LIGHT"] = 9] = "BLUE_LIGHT";
    /**
     * @generated from enum value: CARD_KIND_REINFORCEMENT = 10;
     */
    CardKind[CardKind["REINFORCEMENT"] = 10] = "REINFORCEMENT";
    /**
     * @generated from enum value: CARD_KIND_PUB = 11;
     */
    CardKind[CardKind["PUB"] = 11] = "PUB";
})(CardKind || (CardKind = {}));
/**
 * Describes the enum rapsheet.games.chase.v1.CardKind.
 */
export const CardKindSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_chase_v1_chase, 4);
/**
 * What a seat is being asked, and so which moves may answer.
 *
 * @generated from enum rapsheet.games.chase.v1.Decision
 */
export var Decision;
(function (Decision) {
    /**
     * @generated from enum value: DECISION_UNSPECIFIED = 0;
     */
    Decision[Decision["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * Drive or Stay.
     *
     * @generated from enum value: DECISION_DRIVE = 1;
     */
    Decision[Decision["DRIVE"] = 1] = "DRIVE";
    /**
     * Drive without a card, or Stay: after a failed arrest, or from the scene that Ede has left.
     *
     * @generated from enum value: DECISION_DRIVE_AWAY = 2;
     */
    Decision[Decision["DRIVE_AWAY"] = 2] = "DRIVE_AWAY";
    /**
     * BackOut or Stay.
     *
     * @generated from enum value: DECISION_BACK_OUT = 3;
     */
    Decision[Decision["BACK_OUT"] = 3] = "BACK_OUT";
    /**
     * PlaceBarrier or DeclineBarrier.
     *
     * @generated from enum value: DECISION_MAY_PLACE_BARRIER = 4;
     */
    Decision[Decision["MAY_PLACE_BARRIER"] = 4] = "MAY_PLACE_BARRIER";
    /**
     * PlaceBarrier.
     *
     * @generated from enum value: DECISION_PLACE_BARRIER = 5;
     */
    Decision[Decision["PLACE_BARRIER"] = 5] = "PLACE_BARRIER";
    /**
     * RemoveBarrier; DECISION_PLACE_BARRIER follows.
     *
     * @generated from enum value: DECISION_MOVE_BARRIER = 6;
     */
    Decision[Decision["MOVE_BARRIER"] = 6] = "MOVE_BARRIER";
    /**
     * RemoveBarrier.
     *
     * @generated from enum value: DECISION_REMOVE_BARRIER = 7;
     */
    Decision[Decision["REMOVE_BARRIER"] = 7] = "REMOVE_BARRIER";
    /**
     * AnnounceArrest.
     *
     * @generated from enum value: DECISION_ANNOUNCE_ARREST = 8;
     */
    Decision[Decision["ANNOUNCE_ARREST"] = 8] = "ANNOUNCE_ARREST";
    /**
     * PlayPub or DeclinePub, out of turn.
     *
     * @generated from enum value: DECISION_PUB = 9;
     */
    Decision[Decision["PUB"] = 9] = "PUB";
})(Decision || (Decision = {}));
/**
 * Describes the enum rapsheet.games.chase.v1.Decision.
 */
export const DecisionSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_chase_v1_chase, 5);
/**
 * @generated from enum rapsheet.games.chase.v1.Purpose
 */
export var Purpose;
(function (Purpose) {
    /**
     * @generated from enum value: PURPOSE_UNSPECIFIED = 0;
     */
    Purpose[Purpose["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * To see who begins (C4).
     *
     * @generated from enum value: PURPOSE_OPENING = 1;
     */
    Purpose[Purpose["OPENING"] = 1] = "OPENING";
    /**
     * @generated from enum value: PURPOSE_MOVE = 2;
     */
    Purpose[Purpose["MOVE"] = 2] = "MOVE";
    /**
     * To leave the scene while Ede is in the pub (C24).
     *
     * @generated from enum value: PURPOSE_DRIVE_AWAY = 3;
     */
    Purpose[Purpose["DRIVE_AWAY"] = 3] = "DRIVE_AWAY";
})(Purpose || (Purpose = {}));
/**
 * Describes the enum rapsheet.games.chase.v1.Purpose.
 */
export const PurposeSchema = /*@__PURE__*/ enumDesc(file_rapsheet_games_chase_v1_chase, 6);
