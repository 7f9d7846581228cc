// The commands and events that every game type shares. A command is recorded in the envelope of
// its first event, so that an auditor can decide it again.
import { fileDesc, messageDesc } from "@bufbuild/protobuf/codegenv2";
import { file_google_protobuf_any } from "@bufbuild/protobuf/wkt";
import { file_rapsheet_v1_game } from "./game_pb.js";
/**
 * Describes the file rapsheet/v1/table.proto.
 */
export const file_rapsheet_v1_table = /*@__PURE__*/ fileDesc("ChdyYXBzaGVldC92MS90YWJsZS5wcm90bxILcmFwc2hlZXQudjEiGwoESm9pbhITCgtjbGllbnRfc2VlZBgBIAEoDCIHCgVMZWF2ZSIJCgdEZWNsaW5lIh0KCFdpdGhkcmF3EhEKCXBsYXllcl9pZBgBIAEoCSIVCgZBZGRCb3QSCwoDYm90GAEgASgJIgcKBVN0YXJ0IggKBkNhbmNlbCIICgZSZXNpZ24iCQoHVGltZU91dCIQCg5UaW1lT3V0QW5kRHJhdyIICgZFeHBpcmUiFAoEVm9pZBIMCgRub3RlGAEgASgJIi4KBkNyZWF0ZRIkCgV0ZXJtcxgBIAEoCzIVLnJhcHNoZWV0LnYxLlRlcm1zU2V0IqcBCgdBcnJhbmdlEiYKBXNlYXRzGAEgAygLMhcucmFwc2hlZXQudjEuU2VhdEhvbGRlchIiCgZsYWJlbHMYAiADKAsyEi5yYXBzaGVldC52MS5MYWJlbBIbChNqb2luX3RpbWVvdXRfbWlsbGlzGAMgASgNEg0KBXN0YXJ0GAQgASgIEiQKBXRlcm1zGAUgASgLMhUucmFwc2hlZXQudjEuVGVybXNTZXQiOgoKU2VhdEhvbGRlchITCglwbGF5ZXJfaWQYASABKAlIABINCgNib3QYAiABKAlIAEIICgZob2xkZXIiIwoFTGFiZWwSCwoDa2V5GAEgASgJEg0KBXZhbHVlGAIgASgJIiEKDFJlbW92ZVBsYXllchIRCglwbGF5ZXJfaWQYASABKAkiGQoJUmVtb3ZlQm90EgwKBHNlYXQYASABKA0iHwoKS2lja1BsYXllchIRCglwbGF5ZXJfaWQYASABKAkiPAoLRm9yZmVpdFNlYXQSDAoEc2VhdBgBIAEoDRIRCglwbGF5ZXJfaWQYAiABKAkSDAoEbm90ZRgDIAEoCSIeCgxHaXZlQmFja1RpbWUSDgoGbWlsbGlzGAEgASgEIg4KDE5vdGVSb2xsYmFjayIbCgxTZXRBdXRvcGlsb3QSCwoDYm90GAEgASgJIjsKC1JlcGxhY2VTZWF0EgwKBHNlYXQYASABKA0SEQoJcGxheWVyX2lkGAIgASgJEgsKA2JvdBgDIAEoCSIRCg9SZXF1ZXN0VGFrZWJhY2siOQoOQW5zd2VyVGFrZWJhY2sSDgoGYWNjZXB0GAEgASgIEhcKD3JlcXVlc3RfdmVyc2lvbhgCIAEoDSKVAgoLR2FtZUNyZWF0ZWQSEQoJZ2FtZV90eXBlGAEgASgJEhUKDXJ1bGVzX3ZlcnNpb24YAiABKA0SEgoKc2VhdF9jb3VudBgDIAEoDRIMCgRob3N0GAQgASgJEg8KB3ByaXZhdGUYBSABKAgSGwoTbW92ZV90aW1lb3V0X21pbGxpcxgGIAEoDRIlCgdvcHRpb25zGAcgASgLMhQuZ29vZ2xlLnByb3RvYnVmLkFueRIrCgdjb250ZW50GAggASgLMhoucmFwc2hlZXQudjEuUGlubmVkQ29udGVudBIQCghzY2VuYXJpbxgJIAEoCRIYChBub25jZV9jb21taXRtZW50GAogASgMEgwKBHNlZWQYCyABKAwiXwoNUGlubmVkQ29udGVudBIMCgRuYW1lGAEgASgJEhAKBmRpZ2VzdBgCIAEoDEgAEiQKBGZ1bGwYAyABKAsyFC5nb29nbGUucHJvdG9idWYuQW55SABCCAoGc291cmNlIkQKDFBsYXllckpvaW5lZBIMCgRzZWF0GAEgASgNEhEKCXBsYXllcl9pZBgCIAEoCRITCgtjbGllbnRfc2VlZBgDIAEoDCIaCgpQbGF5ZXJMZWZ0EgwKBHNlYXQYASABKA0iJQoIQm90QWRkZWQSDAoEc2VhdBgBIAEoDRILCgNib3QYAiABKAkiIQoLR2FtZVN0YXJ0ZWQSEgoKc2VhdF9jb3VudBgBIAEoDSIcCgxUdXJuVGltZWRPdXQSDAoEc2VhdBgBIAEoDSIgChBEZWZhdWx0TW92ZURyYXduEgwKBHNlYXQYASABKA0iHAoMU2VhdFJlc2lnbmVkEgwKBHNlYXQYASABKA0iQAoNU2VhdHNSZXNlcnZlZBISCgpwbGF5ZXJfaWRzGAEgAygJEhsKE2pvaW5fdGltZW91dF9taWxsaXMYAiABKA0iHAoMU2VhdERlY2xpbmVkEgwKBHNlYXQYASABKA0iHgoOT2ZmZXJXaXRoZHJhd24SDAoEc2VhdBgBIAEoDSI0Cg5MYWJlbHNBdHRhY2hlZBIiCgZsYWJlbHMYASADKAsyEi5yYXBzaGVldC52MS5MYWJlbCI+Cg1QbGF5ZXJSZW1vdmVkEhEKCXBsYXllcl9pZBgBIAEoCRIRCgRzZWF0GAIgASgNSACIAQFCBwoFX3NlYXQirQEKCFRlcm1zU2V0EiEKBWNsb2NrGAEgASgLMhIucmFwc2hlZXQudjEuQ2xvY2sSFwoPYWxsb3dfYXV0b3BpbG90GAIgASgIEhcKD2FsbG93X3Rha2ViYWNrcxgDIAEoCBIUCgxzaW11bHRhbmVvdXMYBCABKAgSEgoKcmVtYXRjaF9vZhgFIAEoCRINCgVyYXRlZBgGIAEoCBITCgtxdWlja19tYXRjaBgHIAEoCCIaCgpCb3RSZW1vdmVkEgwKBHNlYXQYASABKA0iPQoMUGxheWVyS2lja2VkEhEKBHNlYXQYASABKA1IAIgBARIRCglwbGF5ZXJfaWQYAiABKAlCBwoFX3NlYXQiKwoNU2VhdEZvcmZlaXRlZBIMCgRzZWF0GAEgASgNEgwKBG5vdGUYAiABKAkiRgoMQ2xvY2tFeHBpcmVkEgwKBHNlYXQYASABKA0SKAoJb25fZXhwaXJ5GAIgASgOMhUucmFwc2hlZXQudjEuT25FeHBpcnkiHwoNVGltZUdpdmVuQmFjaxIOCgZtaWxsaXMYASABKAQiKQoMQXV0b3BpbG90U2V0EgwKBHNlYXQYASABKA0SCwoDYm90GAIgASgJIjwKDFNlYXRSZXBsYWNlZBIMCgRzZWF0GAEgASgNEhEKCXBsYXllcl9pZBgCIAEoCRILCgNib3QYAyABKAkiRAoRVGFrZWJhY2tSZXF1ZXN0ZWQSDAoEc2VhdBgBIAEoDRISCgp0b192ZXJzaW9uGAIgASgNEg0KBWFza2VkGAMgAygNIjAKEFRha2ViYWNrQW5zd2VyZWQSDAoEc2VhdBgBIAEoDRIOCgZhY2NlcHQYAiABKAgiLQoJVGFrZW5CYWNrEgwKBHNlYXQYASABKA0SEgoKdG9fdmVyc2lvbhgCIAEoDSIPCg1Sb2xsYmFja05vdGVkIjMKDEdhbWVGaW5pc2hlZBIjCgZyZXN1bHQYASABKAsyEy5yYXBzaGVldC52MS5SZXN1bHRiBnByb3RvMw", [file_google_protobuf_any, file_rapsheet_v1_game]);
/**
 * Describes the message rapsheet.v1.Join.
 * Use `create(JoinSchema)` to create a new message.
 */
export const JoinSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 0);
/**
 * Describes the message rapsheet.v1.Leave.
 * Use `create(LeaveSchema)` to create a new message.
 */
export const LeaveSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 1);
/**
 * Describes the message rapsheet.v1.Decline.
 * Use `create(DeclineSchema)` to create a new message.
 */
export const DeclineSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 2);
/**
 * Describes the message rapsheet.v1.Withdraw.
 * Use `create(WithdrawSchema)` to create a new message.
 */
export const WithdrawSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 3);
/**
 * Describes the message rapsheet.v1.AddBot.
 * Use `create(AddBotSchema)` to create a new message.
 */
export const AddBotSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 4);
/**
 * Describes the message rapsheet.v1.Start.
 * Use `create(StartSchema)` to create a new message.
 */
export const StartSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 5);
/**
 * Describes the message rapsheet.v1.Cancel.
 * Use `create(CancelSchema)` to create a new message.
 */
export const CancelSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 6);
/**
 * Describes the message rapsheet.v1.Resign.
 * Use `create(ResignSchema)` to create a new message.
 */
export const ResignSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 7);
/**
 * Describes the message rapsheet.v1.TimeOut.
 * Use `create(TimeOutSchema)` to create a new message.
 */
export const TimeOutSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 8);
/**
 * Describes the message rapsheet.v1.TimeOutAndDraw.
 * Use `create(TimeOutAndDrawSchema)` to create a new message.
 */
export const TimeOutAndDrawSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 9);
/**
 * Describes the message rapsheet.v1.Expire.
 * Use `create(ExpireSchema)` to create a new message.
 */
export const ExpireSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 10);
/**
 * Describes the message rapsheet.v1.Void.
 * Use `create(VoidSchema)` to create a new message.
 */
export const VoidSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 11);
/**
 * Describes the message rapsheet.v1.Create.
 * Use `create(CreateSchema)` to create a new message.
 */
export const CreateSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 12);
/**
 * Describes the message rapsheet.v1.Arrange.
 * Use `create(ArrangeSchema)` to create a new message.
 */
export const ArrangeSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 13);
/**
 * Describes the message rapsheet.v1.SeatHolder.
 * Use `create(SeatHolderSchema)` to create a new message.
 */
export const SeatHolderSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 14);
/**
 * Describes the message rapsheet.v1.Label.
 * Use `create(LabelSchema)` to create a new message.
 */
export const LabelSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 15);
/**
 * Describes the message rapsheet.v1.RemovePlayer.
 * Use `create(RemovePlayerSchema)` to create a new message.
 */
export const RemovePlayerSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 16);
/**
 * Describes the message rapsheet.v1.RemoveBot.
 * Use `create(RemoveBotSchema)` to create a new message.
 */
export const RemoveBotSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 17);
/**
 * Describes the message rapsheet.v1.KickPlayer.
 * Use `create(KickPlayerSchema)` to create a new message.
 */
export const KickPlayerSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 18);
/**
 * Describes the message rapsheet.v1.ForfeitSeat.
 * Use `create(ForfeitSeatSchema)` to create a new message.
 */
export const ForfeitSeatSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 19);
/**
 * Describes the message rapsheet.v1.GiveBackTime.
 * Use `create(GiveBackTimeSchema)` to create a new message.
 */
export const GiveBackTimeSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 20);
/**
 * Describes the message rapsheet.v1.NoteRollback.
 * Use `create(NoteRollbackSchema)` to create a new message.
 */
export const NoteRollbackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 21);
/**
 * Describes the message rapsheet.v1.SetAutopilot.
 * Use `create(SetAutopilotSchema)` to create a new message.
 */
export const SetAutopilotSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 22);
/**
 * Describes the message rapsheet.v1.ReplaceSeat.
 * Use `create(ReplaceSeatSchema)` to create a new message.
 */
export const ReplaceSeatSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 23);
/**
 * Describes the message rapsheet.v1.RequestTakeback.
 * Use `create(RequestTakebackSchema)` to create a new message.
 */
export const RequestTakebackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 24);
/**
 * Describes the message rapsheet.v1.AnswerTakeback.
 * Use `create(AnswerTakebackSchema)` to create a new message.
 */
export const AnswerTakebackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 25);
/**
 * Describes the message rapsheet.v1.GameCreated.
 * Use `create(GameCreatedSchema)` to create a new message.
 */
export const GameCreatedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 26);
/**
 * Describes the message rapsheet.v1.PinnedContent.
 * Use `create(PinnedContentSchema)` to create a new message.
 */
export const PinnedContentSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 27);
/**
 * Describes the message rapsheet.v1.PlayerJoined.
 * Use `create(PlayerJoinedSchema)` to create a new message.
 */
export const PlayerJoinedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 28);
/**
 * Describes the message rapsheet.v1.PlayerLeft.
 * Use `create(PlayerLeftSchema)` to create a new message.
 */
export const PlayerLeftSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 29);
/**
 * Describes the message rapsheet.v1.BotAdded.
 * Use `create(BotAddedSchema)` to create a new message.
 */
export const BotAddedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 30);
/**
 * Describes the message rapsheet.v1.GameStarted.
 * Use `create(GameStartedSchema)` to create a new message.
 */
export const GameStartedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 31);
/**
 * Describes the message rapsheet.v1.TurnTimedOut.
 * Use `create(TurnTimedOutSchema)` to create a new message.
 */
export const TurnTimedOutSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 32);
/**
 * Describes the message rapsheet.v1.DefaultMoveDrawn.
 * Use `create(DefaultMoveDrawnSchema)` to create a new message.
 */
export const DefaultMoveDrawnSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 33);
/**
 * Describes the message rapsheet.v1.SeatResigned.
 * Use `create(SeatResignedSchema)` to create a new message.
 */
export const SeatResignedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 34);
/**
 * Describes the message rapsheet.v1.SeatsReserved.
 * Use `create(SeatsReservedSchema)` to create a new message.
 */
export const SeatsReservedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 35);
/**
 * Describes the message rapsheet.v1.SeatDeclined.
 * Use `create(SeatDeclinedSchema)` to create a new message.
 */
export const SeatDeclinedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 36);
/**
 * Describes the message rapsheet.v1.OfferWithdrawn.
 * Use `create(OfferWithdrawnSchema)` to create a new message.
 */
export const OfferWithdrawnSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 37);
/**
 * Describes the message rapsheet.v1.LabelsAttached.
 * Use `create(LabelsAttachedSchema)` to create a new message.
 */
export const LabelsAttachedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 38);
/**
 * Describes the message rapsheet.v1.PlayerRemoved.
 * Use `create(PlayerRemovedSchema)` to create a new message.
 */
export const PlayerRemovedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 39);
/**
 * Describes the message rapsheet.v1.TermsSet.
 * Use `create(TermsSetSchema)` to create a new message.
 */
export const TermsSetSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 40);
/**
 * Describes the message rapsheet.v1.BotRemoved.
 * Use `create(BotRemovedSchema)` to create a new message.
 */
export const BotRemovedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 41);
/**
 * Describes the message rapsheet.v1.PlayerKicked.
 * Use `create(PlayerKickedSchema)` to create a new message.
 */
export const PlayerKickedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 42);
/**
 * Describes the message rapsheet.v1.SeatForfeited.
 * Use `create(SeatForfeitedSchema)` to create a new message.
 */
export const SeatForfeitedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 43);
/**
 * Describes the message rapsheet.v1.ClockExpired.
 * Use `create(ClockExpiredSchema)` to create a new message.
 */
export const ClockExpiredSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 44);
/**
 * Describes the message rapsheet.v1.TimeGivenBack.
 * Use `create(TimeGivenBackSchema)` to create a new message.
 */
export const TimeGivenBackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 45);
/**
 * Describes the message rapsheet.v1.AutopilotSet.
 * Use `create(AutopilotSetSchema)` to create a new message.
 */
export const AutopilotSetSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 46);
/**
 * Describes the message rapsheet.v1.SeatReplaced.
 * Use `create(SeatReplacedSchema)` to create a new message.
 */
export const SeatReplacedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 47);
/**
 * Describes the message rapsheet.v1.TakebackRequested.
 * Use `create(TakebackRequestedSchema)` to create a new message.
 */
export const TakebackRequestedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 48);
/**
 * Describes the message rapsheet.v1.TakebackAnswered.
 * Use `create(TakebackAnsweredSchema)` to create a new message.
 */
export const TakebackAnsweredSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 49);
/**
 * Describes the message rapsheet.v1.TakenBack.
 * Use `create(TakenBackSchema)` to create a new message.
 */
export const TakenBackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 50);
/**
 * Describes the message rapsheet.v1.RollbackNoted.
 * Use `create(RollbackNotedSchema)` to create a new message.
 */
export const RollbackNotedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 51);
/**
 * Describes the message rapsheet.v1.GameFinished.
 * Use `create(GameFinishedSchema)` to create a new message.
 */
export const GameFinishedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 52);
