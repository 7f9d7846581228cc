// The commands and events that every game type shares. A command is recorded in the envelope of
// its first event, so that an auditor can decide it again.
import { fileDesc, messageDesc } from "@bufbuild/protobuf/codegenv2";
import { file_google_protobuf_any } from "@bufbuild/protobuf/wkt";
import { file_rapsheet_v1_game } from "./game_pb.js";
/**
 * Describes the file rapsheet/v1/table.proto.
 */
export const file_rapsheet_v1_table = /*@__PURE__*/ fileDesc("ChdyYXBzaGVldC92MS90YWJsZS5wcm90bxILcmFwc2hlZXQudjEiGwoESm9pbhITCgtjbGllbnRfc2VlZBgBIAEoDCIHCgVMZWF2ZSIJCgdEZWNsaW5lIh0KCFdpdGhkcmF3EhEKCXBsYXllcl9pZBgBIAEoCSIVCgZBZGRCb3QSCwoDYm90GAEgASgJIgcKBVN0YXJ0IggKBkNhbmNlbCIICgZSZXNpZ24iCQoHVGltZU91dCIQCg5UaW1lT3V0QW5kRHJhdyIRCg9UaW1lT3V0QW5kQWJvcnQiCAoGRXhwaXJlIhQKBFZvaWQSDAoEbm90ZRgBIAEoCSIuCgZDcmVhdGUSJAoFdGVybXMYASABKAsyFS5yYXBzaGVldC52MS5UZXJtc1NldCK6AQoHQXJyYW5nZRImCgVzZWF0cxgBIAMoCzIXLnJhcHNoZWV0LnYxLlNlYXRIb2xkZXISIgoGbGFiZWxzGAIgAygLMhIucmFwc2hlZXQudjEuTGFiZWwSGwoTam9pbl90aW1lb3V0X21pbGxpcxgDIAEoDRINCgVzdGFydBgEIAEoCBIkCgV0ZXJtcxgFIAEoCzIVLnJhcHNoZWV0LnYxLlRlcm1zU2V0EhEKCWJ5X3BsYXllchgKIAEoCCI6CgpTZWF0SG9sZGVyEhMKCXBsYXllcl9pZBgBIAEoCUgAEg0KA2JvdBgCIAEoCUgAQggKBmhvbGRlciIjCgVMYWJlbBILCgNrZXkYASABKAkSDQoFdmFsdWUYAiABKAkiIQoMUmVtb3ZlUGxheWVyEhEKCXBsYXllcl9pZBgBIAEoCSIZCglSZW1vdmVCb3QSDAoEc2VhdBgBIAEoDSIfCgpLaWNrUGxheWVyEhEKCXBsYXllcl9pZBgBIAEoCSI8CgtGb3JmZWl0U2VhdBIMCgRzZWF0GAEgASgNEhEKCXBsYXllcl9pZBgCIAEoCRIMCgRub3RlGAMgASgJIh4KDEdpdmVCYWNrVGltZRIOCgZtaWxsaXMYASABKAQiDgoMTm90ZVJvbGxiYWNrIhsKDFNldEF1dG9waWxvdBILCgNib3QYASABKAkiOwoLUmVwbGFjZVNlYXQSDAoEc2VhdBgBIAEoDRIRCglwbGF5ZXJfaWQYAiABKAkSCwoDYm90GAMgASgJIhEKD1JlcXVlc3RUYWtlYmFjayI5Cg5BbnN3ZXJUYWtlYmFjaxIOCgZhY2NlcHQYASABKAgSFwoPcmVxdWVzdF92ZXJzaW9uGAIgASgNIigKDUdyYW50VGFrZWJhY2sSFwoPcmVxdWVzdF92ZXJzaW9uGAEgASgNIkgKB1Byb3Bvc2USJwoEa2luZBgBIAEoDjIZLnJhcHNoZWV0LnYxLlByb3Bvc2FsS2luZBIUCgxwYXVzZV9taWxsaXMYAiABKAQiOQoOQW5zd2VyUHJvcG9zYWwSDgoGYWNjZXB0GAEgASgIEhcKD3JlcXVlc3RfdmVyc2lvbhgCIAEoDSIICgZSZXN1bWUiCgoIRW5kUGF1c2UiKAoIR2l2ZVRpbWUSDAoEc2VhdBgBIAEoDRIOCgZtaWxsaXMYAiABKAQilQIKC0dhbWVDcmVhdGVkEhEKCWdhbWVfdHlwZRgBIAEoCRIVCg1ydWxlc192ZXJzaW9uGAIgASgNEhIKCnNlYXRfY291bnQYAyABKA0SDAoEaG9zdBgEIAEoCRIPCgdwcml2YXRlGAUgASgIEhsKE21vdmVfdGltZW91dF9taWxsaXMYBiABKA0SJQoHb3B0aW9ucxgHIAEoCzIULmdvb2dsZS5wcm90b2J1Zi5BbnkSKwoHY29udGVudBgIIAEoCzIaLnJhcHNoZWV0LnYxLlBpbm5lZENvbnRlbnQSEAoIc2NlbmFyaW8YCSABKAkSGAoQbm9uY2VfY29tbWl0bWVudBgKIAEoDBIMCgRzZWVkGAsgASgMIl8KDVBpbm5lZENvbnRlbnQSDAoEbmFtZRgBIAEoCRIQCgZkaWdlc3QYAiABKAxIABIkCgRmdWxsGAMgASgLMhQuZ29vZ2xlLnByb3RvYnVmLkFueUgAQggKBnNvdXJjZSJECgxQbGF5ZXJKb2luZWQSDAoEc2VhdBgBIAEoDRIRCglwbGF5ZXJfaWQYAiABKAkSEwoLY2xpZW50X3NlZWQYAyABKAwiGgoKUGxheWVyTGVmdBIMCgRzZWF0GAEgASgNIiUKCEJvdEFkZGVkEgwKBHNlYXQYASABKA0SCwoDYm90GAIgASgJIiEKC0dhbWVTdGFydGVkEhIKCnNlYXRfY291bnQYASABKA0iHAoMVHVyblRpbWVkT3V0EgwKBHNlYXQYASABKA0iIAoQRGVmYXVsdE1vdmVEcmF3bhIMCgRzZWF0GAEgASgNIhwKDFNlYXRSZXNpZ25lZBIMCgRzZWF0GAEgASgNIlMKDVNlYXRzUmVzZXJ2ZWQSEgoKcGxheWVyX2lkcxgBIAMoCRIbChNqb2luX3RpbWVvdXRfbWlsbGlzGAIgASgNEhEKCWJ5X3BsYXllchgKIAEoCCIcCgxTZWF0RGVjbGluZWQSDAoEc2VhdBgBIAEoDSIeCg5PZmZlcldpdGhkcmF3bhIMCgRzZWF0GAEgASgNIjQKDkxhYmVsc0F0dGFjaGVkEiIKBmxhYmVscxgBIAMoCzISLnJhcHNoZWV0LnYxLkxhYmVsIj4KDVBsYXllclJlbW92ZWQSEQoJcGxheWVyX2lkGAEgASgJEhEKBHNlYXQYAiABKA1IAIgBAUIHCgVfc2VhdCLHAQoIVGVybXNTZXQSIQoFY2xvY2sYASABKAsyEi5yYXBzaGVldC52MS5DbG9jaxIXCg9hbGxvd19hdXRvcGlsb3QYAiABKAgSFwoPYWxsb3dfdGFrZWJhY2tzGAMgASgIEhQKDHNpbXVsdGFuZW91cxgEIAEoCBISCgpyZW1hdGNoX29mGAUgASgJEg0KBXJhdGVkGAYgASgIEhMKC3F1aWNrX21hdGNoGAcgASgIEhgKEGFsbG93X2FncmVlbWVudHMYCiABKAgiGgoKQm90UmVtb3ZlZBIMCgRzZWF0GAEgASgNIj0KDFBsYXllcktpY2tlZBIRCgRzZWF0GAEgASgNSACIAQESEQoJcGxheWVyX2lkGAIgASgJQgcKBV9zZWF0IisKDVNlYXRGb3JmZWl0ZWQSDAoEc2VhdBgBIAEoDRIMCgRub3RlGAIgASgJIkYKDENsb2NrRXhwaXJlZBIMCgRzZWF0GAEgASgNEigKCW9uX2V4cGlyeRgCIAEoDjIVLnJhcHNoZWV0LnYxLk9uRXhwaXJ5Ih8KDVRpbWVHaXZlbkJhY2sSDgoGbWlsbGlzGAEgASgEIikKDEF1dG9waWxvdFNldBIMCgRzZWF0GAEgASgNEgsKA2JvdBgCIAEoCSI8CgxTZWF0UmVwbGFjZWQSDAoEc2VhdBgBIAEoDRIRCglwbGF5ZXJfaWQYAiABKAkSCwoDYm90GAMgASgJIkQKEVRha2ViYWNrUmVxdWVzdGVkEgwKBHNlYXQYASABKA0SEgoKdG9fdmVyc2lvbhgCIAEoDRINCgVhc2tlZBgDIAMoDSIwChBUYWtlYmFja0Fuc3dlcmVkEgwKBHNlYXQYASABKA0SDgoGYWNjZXB0GAIgASgIIi0KCVRha2VuQmFjaxIMCgRzZWF0GAEgASgNEhIKCnRvX3ZlcnNpb24YAiABKA0iMAoLVGltZVJlbmV3ZWQSDAoEc2VhdBgBIAEoDRITCgtmcmVlX21pbGxpcxgCIAEoBCJmCghQcm9wb3NlZBIMCgRzZWF0GAEgASgNEicKBGtpbmQYAiABKA4yGS5yYXBzaGVldC52MS5Qcm9wb3NhbEtpbmQSDQoFYXNrZWQYAyADKA0SFAoMcGF1c2VfbWlsbGlzGAQgASgEIjAKEFByb3Bvc2FsQW5zd2VyZWQSDAoEc2VhdBgBIAEoDRIOCgZhY2NlcHQYAiABKAgiIQoGUGF1c2VkEhcKD2VuZF91bml4X21pbGxpcxgBIAEoBCIfCg9SZXN1bWVSZXF1ZXN0ZWQSDAoEc2VhdBgBIAEoDSIJCgdSZXN1bWVkIjoKCVRpbWVHaXZlbhIMCgRzZWF0GAEgASgNEg8KB3RvX3NlYXQYAiABKA0SDgoGbWlsbGlzGAMgASgEIh8KD0ZpcnN0TW92ZU1pc3NlZBIMCgRzZWF0GAEgASgNIg8KDVJvbGxiYWNrTm90ZWQiMwoMR2FtZUZpbmlzaGVkEiMKBnJlc3VsdBgBIAEoCzITLnJhcHNoZWV0LnYxLlJlc3VsdGIGcHJvdG8z", [file_google_protobuf_any, file_rapsheet_v1_game]);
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
 * Describes the message rapsheet.v1.TimeOutAndAbort.
 * Use `create(TimeOutAndAbortSchema)` to create a new message.
 */
export const TimeOutAndAbortSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 10);
/**
 * Describes the message rapsheet.v1.Expire.
 * Use `create(ExpireSchema)` to create a new message.
 */
export const ExpireSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 11);
/**
 * Describes the message rapsheet.v1.Void.
 * Use `create(VoidSchema)` to create a new message.
 */
export const VoidSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 12);
/**
 * Describes the message rapsheet.v1.Create.
 * Use `create(CreateSchema)` to create a new message.
 */
export const CreateSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 13);
/**
 * Describes the message rapsheet.v1.Arrange.
 * Use `create(ArrangeSchema)` to create a new message.
 */
export const ArrangeSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 14);
/**
 * Describes the message rapsheet.v1.SeatHolder.
 * Use `create(SeatHolderSchema)` to create a new message.
 */
export const SeatHolderSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 15);
/**
 * Describes the message rapsheet.v1.Label.
 * Use `create(LabelSchema)` to create a new message.
 */
export const LabelSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 16);
/**
 * Describes the message rapsheet.v1.RemovePlayer.
 * Use `create(RemovePlayerSchema)` to create a new message.
 */
export const RemovePlayerSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 17);
/**
 * Describes the message rapsheet.v1.RemoveBot.
 * Use `create(RemoveBotSchema)` to create a new message.
 */
export const RemoveBotSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 18);
/**
 * Describes the message rapsheet.v1.KickPlayer.
 * Use `create(KickPlayerSchema)` to create a new message.
 */
export const KickPlayerSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 19);
/**
 * Describes the message rapsheet.v1.ForfeitSeat.
 * Use `create(ForfeitSeatSchema)` to create a new message.
 */
export const ForfeitSeatSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 20);
/**
 * Describes the message rapsheet.v1.GiveBackTime.
 * Use `create(GiveBackTimeSchema)` to create a new message.
 */
export const GiveBackTimeSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 21);
/**
 * Describes the message rapsheet.v1.NoteRollback.
 * Use `create(NoteRollbackSchema)` to create a new message.
 */
export const NoteRollbackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 22);
/**
 * Describes the message rapsheet.v1.SetAutopilot.
 * Use `create(SetAutopilotSchema)` to create a new message.
 */
export const SetAutopilotSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 23);
/**
 * Describes the message rapsheet.v1.ReplaceSeat.
 * Use `create(ReplaceSeatSchema)` to create a new message.
 */
export const ReplaceSeatSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 24);
/**
 * Describes the message rapsheet.v1.RequestTakeback.
 * Use `create(RequestTakebackSchema)` to create a new message.
 */
export const RequestTakebackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 25);
/**
 * Describes the message rapsheet.v1.AnswerTakeback.
 * Use `create(AnswerTakebackSchema)` to create a new message.
 */
export const AnswerTakebackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 26);
/**
 * Describes the message rapsheet.v1.GrantTakeback.
 * Use `create(GrantTakebackSchema)` to create a new message.
 */
export const GrantTakebackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 27);
/**
 * Describes the message rapsheet.v1.Propose.
 * Use `create(ProposeSchema)` to create a new message.
 */
export const ProposeSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 28);
/**
 * Describes the message rapsheet.v1.AnswerProposal.
 * Use `create(AnswerProposalSchema)` to create a new message.
 */
export const AnswerProposalSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 29);
/**
 * Describes the message rapsheet.v1.Resume.
 * Use `create(ResumeSchema)` to create a new message.
 */
export const ResumeSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 30);
/**
 * Describes the message rapsheet.v1.EndPause.
 * Use `create(EndPauseSchema)` to create a new message.
 */
export const EndPauseSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 31);
/**
 * Describes the message rapsheet.v1.GiveTime.
 * Use `create(GiveTimeSchema)` to create a new message.
 */
export const GiveTimeSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 32);
/**
 * Describes the message rapsheet.v1.GameCreated.
 * Use `create(GameCreatedSchema)` to create a new message.
 */
export const GameCreatedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 33);
/**
 * Describes the message rapsheet.v1.PinnedContent.
 * Use `create(PinnedContentSchema)` to create a new message.
 */
export const PinnedContentSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 34);
/**
 * Describes the message rapsheet.v1.PlayerJoined.
 * Use `create(PlayerJoinedSchema)` to create a new message.
 */
export const PlayerJoinedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 35);
/**
 * Describes the message rapsheet.v1.PlayerLeft.
 * Use `create(PlayerLeftSchema)` to create a new message.
 */
export const PlayerLeftSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 36);
/**
 * Describes the message rapsheet.v1.BotAdded.
 * Use `create(BotAddedSchema)` to create a new message.
 */
export const BotAddedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 37);
/**
 * Describes the message rapsheet.v1.GameStarted.
 * Use `create(GameStartedSchema)` to create a new message.
 */
export const GameStartedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 38);
/**
 * Describes the message rapsheet.v1.TurnTimedOut.
 * Use `create(TurnTimedOutSchema)` to create a new message.
 */
export const TurnTimedOutSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 39);
/**
 * Describes the message rapsheet.v1.DefaultMoveDrawn.
 * Use `create(DefaultMoveDrawnSchema)` to create a new message.
 */
export const DefaultMoveDrawnSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 40);
/**
 * Describes the message rapsheet.v1.SeatResigned.
 * Use `create(SeatResignedSchema)` to create a new message.
 */
export const SeatResignedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 41);
/**
 * Describes the message rapsheet.v1.SeatsReserved.
 * Use `create(SeatsReservedSchema)` to create a new message.
 */
export const SeatsReservedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 42);
/**
 * Describes the message rapsheet.v1.SeatDeclined.
 * Use `create(SeatDeclinedSchema)` to create a new message.
 */
export const SeatDeclinedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 43);
/**
 * Describes the message rapsheet.v1.OfferWithdrawn.
 * Use `create(OfferWithdrawnSchema)` to create a new message.
 */
export const OfferWithdrawnSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 44);
/**
 * Describes the message rapsheet.v1.LabelsAttached.
 * Use `create(LabelsAttachedSchema)` to create a new message.
 */
export const LabelsAttachedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 45);
/**
 * Describes the message rapsheet.v1.PlayerRemoved.
 * Use `create(PlayerRemovedSchema)` to create a new message.
 */
export const PlayerRemovedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 46);
/**
 * Describes the message rapsheet.v1.TermsSet.
 * Use `create(TermsSetSchema)` to create a new message.
 */
export const TermsSetSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 47);
/**
 * Describes the message rapsheet.v1.BotRemoved.
 * Use `create(BotRemovedSchema)` to create a new message.
 */
export const BotRemovedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 48);
/**
 * Describes the message rapsheet.v1.PlayerKicked.
 * Use `create(PlayerKickedSchema)` to create a new message.
 */
export const PlayerKickedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 49);
/**
 * Describes the message rapsheet.v1.SeatForfeited.
 * Use `create(SeatForfeitedSchema)` to create a new message.
 */
export const SeatForfeitedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 50);
/**
 * Describes the message rapsheet.v1.ClockExpired.
 * Use `create(ClockExpiredSchema)` to create a new message.
 */
export const ClockExpiredSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 51);
/**
 * Describes the message rapsheet.v1.TimeGivenBack.
 * Use `create(TimeGivenBackSchema)` to create a new message.
 */
export const TimeGivenBackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 52);
/**
 * Describes the message rapsheet.v1.AutopilotSet.
 * Use `create(AutopilotSetSchema)` to create a new message.
 */
export const AutopilotSetSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 53);
/**
 * Describes the message rapsheet.v1.SeatReplaced.
 * Use `create(SeatReplacedSchema)` to create a new message.
 */
export const SeatReplacedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 54);
/**
 * Describes the message rapsheet.v1.TakebackRequested.
 * Use `create(TakebackRequestedSchema)` to create a new message.
 */
export const TakebackRequestedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 55);
/**
 * Describes the message rapsheet.v1.TakebackAnswered.
 * Use `create(TakebackAnsweredSchema)` to create a new message.
 */
export const TakebackAnsweredSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 56);
/**
 * Describes the message rapsheet.v1.TakenBack.
 * Use `create(TakenBackSchema)` to create a new message.
 */
export const TakenBackSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 57);
/**
 * Describes the message rapsheet.v1.TimeRenewed.
 * Use `create(TimeRenewedSchema)` to create a new message.
 */
export const TimeRenewedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 58);
/**
 * Describes the message rapsheet.v1.Proposed.
 * Use `create(ProposedSchema)` to create a new message.
 */
export const ProposedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 59);
/**
 * Describes the message rapsheet.v1.ProposalAnswered.
 * Use `create(ProposalAnsweredSchema)` to create a new message.
 */
export const ProposalAnsweredSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 60);
/**
 * Describes the message rapsheet.v1.Paused.
 * Use `create(PausedSchema)` to create a new message.
 */
export const PausedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 61);
/**
 * Describes the message rapsheet.v1.ResumeRequested.
 * Use `create(ResumeRequestedSchema)` to create a new message.
 */
export const ResumeRequestedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 62);
/**
 * Describes the message rapsheet.v1.Resumed.
 * Use `create(ResumedSchema)` to create a new message.
 */
export const ResumedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 63);
/**
 * Describes the message rapsheet.v1.TimeGiven.
 * Use `create(TimeGivenSchema)` to create a new message.
 */
export const TimeGivenSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 64);
/**
 * Describes the message rapsheet.v1.FirstMoveMissed.
 * Use `create(FirstMoveMissedSchema)` to create a new message.
 */
export const FirstMoveMissedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 65);
/**
 * Describes the message rapsheet.v1.RollbackNoted.
 * Use `create(RollbackNotedSchema)` to create a new message.
 */
export const RollbackNotedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 66);
/**
 * Describes the message rapsheet.v1.GameFinished.
 * Use `create(GameFinishedSchema)` to create a new message.
 */
export const GameFinishedSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_table, 67);
