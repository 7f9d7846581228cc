import type { GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Any } from "@bufbuild/protobuf/wkt";
import type { Clock, OnExpiry, ProposalKind, Result } from "./game_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/v1/table.proto.
 */
export declare const file_rapsheet_v1_table: GenFile;
/**
 * @generated from message rapsheet.v1.Join
 */
export type Join = Message<"rapsheet.v1.Join"> & {
    /**
     * @generated from field: bytes client_seed = 1;
     */
    clientSeed: Uint8Array;
};
/**
 * Describes the message rapsheet.v1.Join.
 * Use `create(JoinSchema)` to create a new message.
 */
export declare const JoinSchema: GenMessage<Join>;
/**
 * @generated from message rapsheet.v1.Leave
 */
export type Leave = Message<"rapsheet.v1.Leave"> & {};
/**
 * Describes the message rapsheet.v1.Leave.
 * Use `create(LeaveSchema)` to create a new message.
 */
export declare const LeaveSchema: GenMessage<Leave>;
/**
 * @generated from message rapsheet.v1.Decline
 */
export type Decline = Message<"rapsheet.v1.Decline"> & {};
/**
 * Describes the message rapsheet.v1.Decline.
 * Use `create(DeclineSchema)` to create a new message.
 */
export declare const DeclineSchema: GenMessage<Decline>;
/**
 * Leave, in a rematch. The server sends it too, for a player whose connection has ended.
 *
 * @generated from message rapsheet.v1.Withdraw
 */
export type Withdraw = Message<"rapsheet.v1.Withdraw"> & {
    /**
     * Set by the server only.
     *
     * @generated from field: string player_id = 1;
     */
    playerId: string;
};
/**
 * Describes the message rapsheet.v1.Withdraw.
 * Use `create(WithdrawSchema)` to create a new message.
 */
export declare const WithdrawSchema: GenMessage<Withdraw>;
/**
 * @generated from message rapsheet.v1.AddBot
 */
export type AddBot = Message<"rapsheet.v1.AddBot"> & {
    /**
     * @generated from field: string bot = 1;
     */
    bot: string;
};
/**
 * Describes the message rapsheet.v1.AddBot.
 * Use `create(AddBotSchema)` to create a new message.
 */
export declare const AddBotSchema: GenMessage<AddBot>;
/**
 * @generated from message rapsheet.v1.Start
 */
export type Start = Message<"rapsheet.v1.Start"> & {};
/**
 * Describes the message rapsheet.v1.Start.
 * Use `create(StartSchema)` to create a new message.
 */
export declare const StartSchema: GenMessage<Start>;
/**
 * @generated from message rapsheet.v1.Cancel
 */
export type Cancel = Message<"rapsheet.v1.Cancel"> & {};
/**
 * Describes the message rapsheet.v1.Cancel.
 * Use `create(CancelSchema)` to create a new message.
 */
export declare const CancelSchema: GenMessage<Cancel>;
/**
 * @generated from message rapsheet.v1.Resign
 */
export type Resign = Message<"rapsheet.v1.Resign"> & {};
/**
 * Describes the message rapsheet.v1.Resign.
 * Use `create(ResignSchema)` to create a new message.
 */
export declare const ResignSchema: GenMessage<Resign>;
/**
 * @generated from message rapsheet.v1.TimeOut
 */
export type TimeOut = Message<"rapsheet.v1.TimeOut"> & {};
/**
 * Describes the message rapsheet.v1.TimeOut.
 * Use `create(TimeOutSchema)` to create a new message.
 */
export declare const TimeOutSchema: GenMessage<TimeOut>;
/**
 * TimeOut, except that a sealed default move is drawn. The server sends it in place of TimeOut in a
 * game whose rules name no default move.
 *
 * @generated from message rapsheet.v1.TimeOutAndDraw
 */
export type TimeOutAndDraw = Message<"rapsheet.v1.TimeOutAndDraw"> & {};
/**
 * Describes the message rapsheet.v1.TimeOutAndDraw.
 * Use `create(TimeOutAndDrawSchema)` to create a new message.
 */
export declare const TimeOutAndDrawSchema: GenMessage<TimeOutAndDraw>;
/**
 * The server sends it in place of TimeOut when a clock that forfeits runs out on a seat's first move.
 *
 * @generated from message rapsheet.v1.TimeOutAndAbort
 */
export type TimeOutAndAbort = Message<"rapsheet.v1.TimeOutAndAbort"> & {};
/**
 * Describes the message rapsheet.v1.TimeOutAndAbort.
 * Use `create(TimeOutAndAbortSchema)` to create a new message.
 */
export declare const TimeOutAndAbortSchema: GenMessage<TimeOutAndAbort>;
/**
 * @generated from message rapsheet.v1.Expire
 */
export type Expire = Message<"rapsheet.v1.Expire"> & {};
/**
 * Describes the message rapsheet.v1.Expire.
 * Use `create(ExpireSchema)` to create a new message.
 */
export declare const ExpireSchema: GenMessage<Expire>;
/**
 * @generated from message rapsheet.v1.Void
 */
export type Void = Message<"rapsheet.v1.Void"> & {
    /**
     * @generated from field: string note = 1;
     */
    note: string;
};
/**
 * Describes the message rapsheet.v1.Void.
 * Use `create(VoidSchema)` to create a new message.
 */
export declare const VoidSchema: GenMessage<Void>;
/**
 * The command that creates a hosted game with TermsSet. It is recorded on GameCreated.
 *
 * @generated from message rapsheet.v1.Create
 */
export type Create = Message<"rapsheet.v1.Create"> & {
    /**
     * @generated from field: rapsheet.v1.TermsSet terms = 1;
     */
    terms?: TermsSet | undefined;
};
/**
 * Describes the message rapsheet.v1.Create.
 * Use `create(CreateSchema)` to create a new message.
 */
export declare const CreateSchema: GenMessage<Create>;
/**
 * The command of an arranged game's first event. SeatsReserved follows that event, then TermsSet
 * and LabelsAttached if there are any, then BotAdded for each bot.
 *
 * @generated from message rapsheet.v1.Arrange
 */
export type Arrange = Message<"rapsheet.v1.Arrange"> & {
    /**
     * In seat order.
     *
     * @generated from field: repeated rapsheet.v1.SeatHolder seats = 1;
     */
    seats: SeatHolder[];
    /**
     * In the order of their keys.
     *
     * @generated from field: repeated rapsheet.v1.Label labels = 2;
     */
    labels: Label[];
    /**
     * 0 means no limit.
     *
     * @generated from field: uint32 join_timeout_millis = 3;
     */
    joinTimeoutMillis: number;
    /**
     * PlayerJoined follows for each player, with no client seed, and the game starts.
     *
     * @generated from field: bool start = 4;
     */
    start: boolean;
    /**
     * @generated from field: rapsheet.v1.TermsSet terms = 5;
     */
    terms?: TermsSet | undefined;
    /**
     * A player asked for the game, against bots.
     *
     * @generated from field: bool by_player = 10;
     */
    byPlayer: boolean;
};
/**
 * Describes the message rapsheet.v1.Arrange.
 * Use `create(ArrangeSchema)` to create a new message.
 */
export declare const ArrangeSchema: GenMessage<Arrange>;
/**
 * @generated from message rapsheet.v1.SeatHolder
 */
export type SeatHolder = Message<"rapsheet.v1.SeatHolder"> & {
    /**
     * @generated from oneof rapsheet.v1.SeatHolder.holder
     */
    holder: {
        /**
         * @generated from field: string player_id = 1;
         */
        value: string;
        case: "playerId";
    } | {
        /**
         * @generated from field: string bot = 2;
         */
        value: string;
        case: "bot";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message rapsheet.v1.SeatHolder.
 * Use `create(SeatHolderSchema)` to create a new message.
 */
export declare const SeatHolderSchema: GenMessage<SeatHolder>;
/**
 * @generated from message rapsheet.v1.Label
 */
export type Label = Message<"rapsheet.v1.Label"> & {
    /**
     * @generated from field: string key = 1;
     */
    key: string;
    /**
     * @generated from field: string value = 2;
     */
    value: string;
};
/**
 * Describes the message rapsheet.v1.Label.
 * Use `create(LabelSchema)` to create a new message.
 */
export declare const LabelSchema: GenMessage<Label>;
/**
 * The server's command when a player whom the game needs has been deleted.
 *
 * @generated from message rapsheet.v1.RemovePlayer
 */
export type RemovePlayer = Message<"rapsheet.v1.RemovePlayer"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
};
/**
 * Describes the message rapsheet.v1.RemovePlayer.
 * Use `create(RemovePlayerSchema)` to create a new message.
 */
export declare const RemovePlayerSchema: GenMessage<RemovePlayer>;
/**
 * @generated from message rapsheet.v1.RemoveBot
 */
export type RemoveBot = Message<"rapsheet.v1.RemoveBot"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.v1.RemoveBot.
 * Use `create(RemoveBotSchema)` to create a new message.
 */
export declare const RemoveBotSchema: GenMessage<RemoveBot>;
/**
 * The host's command, or the server's for a moderator or a ban.
 *
 * @generated from message rapsheet.v1.KickPlayer
 */
export type KickPlayer = Message<"rapsheet.v1.KickPlayer"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
};
/**
 * Describes the message rapsheet.v1.KickPlayer.
 * Use `create(KickPlayerSchema)` to create a new message.
 */
export declare const KickPlayerSchema: GenMessage<KickPlayer>;
/**
 * The server's command for a moderator or a ban.
 *
 * @generated from message rapsheet.v1.ForfeitSeat
 */
export type ForfeitSeat = Message<"rapsheet.v1.ForfeitSeat"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * If it is set, it names the seat in place of `seat`.
     *
     * @generated from field: string player_id = 2;
     */
    playerId: string;
    /**
     * @generated from field: string note = 3;
     */
    note: string;
};
/**
 * Describes the message rapsheet.v1.ForfeitSeat.
 * Use `create(ForfeitSeatSchema)` to create a new message.
 */
export declare const ForfeitSeatSchema: GenMessage<ForfeitSeat>;
/**
 * The server's command after an outage.
 *
 * @generated from message rapsheet.v1.GiveBackTime
 */
export type GiveBackTime = Message<"rapsheet.v1.GiveBackTime"> & {
    /**
     * @generated from field: uint64 millis = 1;
     */
    millis: bigint;
};
/**
 * Describes the message rapsheet.v1.GiveBackTime.
 * Use `create(GiveBackTimeSchema)` to create a new message.
 */
export declare const GiveBackTimeSchema: GenMessage<GiveBackTime>;
/**
 * The server's command after the store has lost writes.
 *
 * @generated from message rapsheet.v1.NoteRollback
 */
export type NoteRollback = Message<"rapsheet.v1.NoteRollback"> & {};
/**
 * Describes the message rapsheet.v1.NoteRollback.
 * Use `create(NoteRollbackSchema)` to create a new message.
 */
export declare const NoteRollbackSchema: GenMessage<NoteRollback>;
/**
 * @generated from message rapsheet.v1.SetAutopilot
 */
export type SetAutopilot = Message<"rapsheet.v1.SetAutopilot"> & {
    /**
     * @generated from field: string bot = 1;
     */
    bot: string;
};
/**
 * Describes the message rapsheet.v1.SetAutopilot.
 * Use `create(SetAutopilotSchema)` to create a new message.
 */
export declare const SetAutopilotSchema: GenMessage<SetAutopilot>;
/**
 * @generated from message rapsheet.v1.ReplaceSeat
 */
export type ReplaceSeat = Message<"rapsheet.v1.ReplaceSeat"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * One of these two.
     *
     * @generated from field: string player_id = 2;
     */
    playerId: string;
    /**
     * @generated from field: string bot = 3;
     */
    bot: string;
};
/**
 * Describes the message rapsheet.v1.ReplaceSeat.
 * Use `create(ReplaceSeatSchema)` to create a new message.
 */
export declare const ReplaceSeatSchema: GenMessage<ReplaceSeat>;
/**
 * @generated from message rapsheet.v1.RequestTakeback
 */
export type RequestTakeback = Message<"rapsheet.v1.RequestTakeback"> & {};
/**
 * Describes the message rapsheet.v1.RequestTakeback.
 * Use `create(RequestTakebackSchema)` to create a new message.
 */
export declare const RequestTakebackSchema: GenMessage<RequestTakeback>;
/**
 * @generated from message rapsheet.v1.AnswerTakeback
 */
export type AnswerTakeback = Message<"rapsheet.v1.AnswerTakeback"> & {
    /**
     * @generated from field: bool accept = 1;
     */
    accept: boolean;
    /**
     * 0 means whichever request is pending.
     *
     * @generated from field: uint32 request_version = 2;
     */
    requestVersion: number;
};
/**
 * Describes the message rapsheet.v1.AnswerTakeback.
 * Use `create(AnswerTakebackSchema)` to create a new message.
 */
export declare const AnswerTakebackSchema: GenMessage<AnswerTakeback>;
/**
 * A yes like AnswerTakeback's, which also leaves the asker time to move again.
 *
 * @generated from message rapsheet.v1.GrantTakeback
 */
export type GrantTakeback = Message<"rapsheet.v1.GrantTakeback"> & {
    /**
     * @generated from field: uint32 request_version = 1;
     */
    requestVersion: number;
};
/**
 * Describes the message rapsheet.v1.GrantTakeback.
 * Use `create(GrantTakebackSchema)` to create a new message.
 */
export declare const GrantTakebackSchema: GenMessage<GrantTakeback>;
/**
 * @generated from message rapsheet.v1.Propose
 */
export type Propose = Message<"rapsheet.v1.Propose"> & {
    /**
     * @generated from field: rapsheet.v1.ProposalKind kind = 1;
     */
    kind: ProposalKind;
    /**
     * For a pause only. 0 means a day, or as much of one as the game has left.
     *
     * @generated from field: uint64 pause_millis = 2;
     */
    pauseMillis: bigint;
};
/**
 * Describes the message rapsheet.v1.Propose.
 * Use `create(ProposeSchema)` to create a new message.
 */
export declare const ProposeSchema: GenMessage<Propose>;
/**
 * @generated from message rapsheet.v1.AnswerProposal
 */
export type AnswerProposal = Message<"rapsheet.v1.AnswerProposal"> & {
    /**
     * @generated from field: bool accept = 1;
     */
    accept: boolean;
    /**
     * 0 means whichever proposal is pending.
     *
     * @generated from field: uint32 request_version = 2;
     */
    requestVersion: number;
};
/**
 * Describes the message rapsheet.v1.AnswerProposal.
 * Use `create(AnswerProposalSchema)` to create a new message.
 */
export declare const AnswerProposalSchema: GenMessage<AnswerProposal>;
/**
 * @generated from message rapsheet.v1.Resume
 */
export type Resume = Message<"rapsheet.v1.Resume"> & {};
/**
 * Describes the message rapsheet.v1.Resume.
 * Use `create(ResumeSchema)` to create a new message.
 */
export declare const ResumeSchema: GenMessage<Resume>;
/**
 * The server's command when a pause is over.
 *
 * @generated from message rapsheet.v1.EndPause
 */
export type EndPause = Message<"rapsheet.v1.EndPause"> & {};
/**
 * Describes the message rapsheet.v1.EndPause.
 * Use `create(EndPauseSchema)` to create a new message.
 */
export declare const EndPauseSchema: GenMessage<EndPause>;
/**
 * @generated from message rapsheet.v1.GiveTime
 */
export type GiveTime = Message<"rapsheet.v1.GiveTime"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint64 millis = 2;
     */
    millis: bigint;
};
/**
 * Describes the message rapsheet.v1.GiveTime.
 * Use `create(GiveTimeSchema)` to create a new message.
 */
export declare const GiveTimeSchema: GenMessage<GiveTime>;
/**
 * Always the first event. It pins everything that the rules depend on.
 *
 * @generated from message rapsheet.v1.GameCreated
 */
export type GameCreated = Message<"rapsheet.v1.GameCreated"> & {
    /**
     * @generated from field: string game_type = 1;
     */
    gameType: string;
    /**
     * @generated from field: uint32 rules_version = 2;
     */
    rulesVersion: number;
    /**
     * @generated from field: uint32 seat_count = 3;
     */
    seatCount: number;
    /**
     * @generated from field: string host = 4;
     */
    host: string;
    /**
     * @generated from field: bool private = 5;
     */
    private: boolean;
    /**
     * 0 means no timeout.
     *
     * @generated from field: uint32 move_timeout_millis = 6;
     */
    moveTimeoutMillis: number;
    /**
     * With every default filled in.
     *
     * @generated from field: google.protobuf.Any options = 7;
     */
    options?: Any | undefined;
    /**
     * @generated from field: rapsheet.v1.PinnedContent content = 8;
     */
    content?: PinnedContent | undefined;
    /**
     * @generated from field: string scenario = 9;
     */
    scenario: string;
    /**
     * Commits to the nonce of the first public draw.
     *
     * @generated from field: bytes nonce_commitment = 10;
     */
    nonceCommitment: Uint8Array;
    /**
     * Hidden from everyone until the game ends.
     *
     * @generated from field: bytes seed = 11;
     */
    seed: Uint8Array;
};
/**
 * Describes the message rapsheet.v1.GameCreated.
 * Use `create(GameCreatedSchema)` to create a new message.
 */
export declare const GameCreatedSchema: GenMessage<GameCreated>;
/**
 * The board, cards or tiles that a game is played with.
 *
 * @generated from message rapsheet.v1.PinnedContent
 */
export type PinnedContent = Message<"rapsheet.v1.PinnedContent"> & {
    /**
     * @generated from field: string name = 1;
     */
    name: string;
    /**
     * @generated from oneof rapsheet.v1.PinnedContent.source
     */
    source: {
        /**
         * Built-in content: the SHA-256 of its file.
         *
         * @generated from field: bytes digest = 2;
         */
        value: Uint8Array;
        case: "digest";
    } | {
        /**
         * An operator's content, in full.
         *
         * @generated from field: google.protobuf.Any full = 3;
         */
        value: Any;
        case: "full";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message rapsheet.v1.PinnedContent.
 * Use `create(PinnedContentSchema)` to create a new message.
 */
export declare const PinnedContentSchema: GenMessage<PinnedContent>;
/**
 * @generated from message rapsheet.v1.PlayerJoined
 */
export type PlayerJoined = Message<"rapsheet.v1.PlayerJoined"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: string player_id = 2;
     */
    playerId: string;
    /**
     * The player's share in every draw. Empty if they gave none.
     *
     * @generated from field: bytes client_seed = 3;
     */
    clientSeed: Uint8Array;
};
/**
 * Describes the message rapsheet.v1.PlayerJoined.
 * Use `create(PlayerJoinedSchema)` to create a new message.
 */
export declare const PlayerJoinedSchema: GenMessage<PlayerJoined>;
/**
 * @generated from message rapsheet.v1.PlayerLeft
 */
export type PlayerLeft = Message<"rapsheet.v1.PlayerLeft"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.v1.PlayerLeft.
 * Use `create(PlayerLeftSchema)` to create a new message.
 */
export declare const PlayerLeftSchema: GenMessage<PlayerLeft>;
/**
 * @generated from message rapsheet.v1.BotAdded
 */
export type BotAdded = Message<"rapsheet.v1.BotAdded"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: string bot = 2;
     */
    bot: string;
};
/**
 * Describes the message rapsheet.v1.BotAdded.
 * Use `create(BotAddedSchema)` to create a new message.
 */
export declare const BotAddedSchema: GenMessage<BotAdded>;
/**
 * The taken seats are numbered afresh from 0, in their order.
 *
 * @generated from message rapsheet.v1.GameStarted
 */
export type GameStarted = Message<"rapsheet.v1.GameStarted"> & {
    /**
     * @generated from field: uint32 seat_count = 1;
     */
    seatCount: number;
};
/**
 * Describes the message rapsheet.v1.GameStarted.
 * Use `create(GameStartedSchema)` to create a new message.
 */
export declare const GameStartedSchema: GenMessage<GameStarted>;
/**
 * The default move follows, or SeatResigned if this is the seat's third timeout in a row.
 *
 * @generated from message rapsheet.v1.TurnTimedOut
 */
export type TurnTimedOut = Message<"rapsheet.v1.TurnTimedOut"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.v1.TurnTimedOut.
 * Use `create(TurnTimedOutSchema)` to create a new message.
 */
export declare const TurnTimedOutSchema: GenMessage<TurnTimedOut>;
/**
 * Its hidden draw picks the default move that follows, from the seat's sealed moves in their order.
 *
 * @generated from message rapsheet.v1.DefaultMoveDrawn
 */
export type DefaultMoveDrawn = Message<"rapsheet.v1.DefaultMoveDrawn"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.v1.DefaultMoveDrawn.
 * Use `create(DefaultMoveDrawnSchema)` to create a new message.
 */
export declare const DefaultMoveDrawnSchema: GenMessage<DefaultMoveDrawn>;
/**
 * @generated from message rapsheet.v1.SeatResigned
 */
export type SeatResigned = Message<"rapsheet.v1.SeatResigned"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.v1.SeatResigned.
 * Use `create(SeatResignedSchema)` to create a new message.
 */
export declare const SeatResignedSchema: GenMessage<SeatResigned>;
/**
 * Only these players may join, each in their own seat. The game has no host.
 *
 * @generated from message rapsheet.v1.SeatsReserved
 */
export type SeatsReserved = Message<"rapsheet.v1.SeatsReserved"> & {
    /**
     * In seat order. Empty for a bot's seat.
     *
     * @generated from field: repeated string player_ids = 1;
     */
    playerIds: string[];
    /**
     * The game expires unless it starts this long after its creation. 0 means no limit.
     *
     * @generated from field: uint32 join_timeout_millis = 2;
     */
    joinTimeoutMillis: number;
    /**
     * As in Arrange.
     *
     * @generated from field: bool by_player = 10;
     */
    byPlayer: boolean;
};
/**
 * Describes the message rapsheet.v1.SeatsReserved.
 * Use `create(SeatsReservedSchema)` to create a new message.
 */
export declare const SeatsReservedSchema: GenMessage<SeatsReserved>;
/**
 * The player turned down their reserved seat. GameFinished follows.
 *
 * @generated from message rapsheet.v1.SeatDeclined
 */
export type SeatDeclined = Message<"rapsheet.v1.SeatDeclined"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.v1.SeatDeclined.
 * Use `create(SeatDeclinedSchema)` to create a new message.
 */
export declare const SeatDeclinedSchema: GenMessage<SeatDeclined>;
/**
 * The player left their seat at a rematch before its start. GameFinished follows.
 *
 * @generated from message rapsheet.v1.OfferWithdrawn
 */
export type OfferWithdrawn = Message<"rapsheet.v1.OfferWithdrawn"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.v1.OfferWithdrawn.
 * Use `create(OfferWithdrawnSchema)` to create a new message.
 */
export declare const OfferWithdrawnSchema: GenMessage<OfferWithdrawn>;
/**
 * @generated from message rapsheet.v1.LabelsAttached
 */
export type LabelsAttached = Message<"rapsheet.v1.LabelsAttached"> & {
    /**
     * @generated from field: repeated rapsheet.v1.Label labels = 1;
     */
    labels: Label[];
};
/**
 * Describes the message rapsheet.v1.LabelsAttached.
 * Use `create(LabelsAttachedSchema)` to create a new message.
 */
export declare const LabelsAttachedSchema: GenMessage<LabelsAttached>;
/**
 * The player's account was deleted. A running game goes on without the seat, or ends as
 * `abandoned`. Before the start PlayerLeft follows, or GameFinished if it now cannot start.
 *
 * @generated from message rapsheet.v1.PlayerRemoved
 */
export type PlayerRemoved = Message<"rapsheet.v1.PlayerRemoved"> & {
    /**
     * @generated from field: string player_id = 1;
     */
    playerId: string;
    /**
     * Absent for a host who has no seat.
     *
     * @generated from field: optional uint32 seat = 2;
     */
    seat?: number | undefined;
};
/**
 * Describes the message rapsheet.v1.PlayerRemoved.
 * Use `create(PlayerRemovedSchema)` to create a new message.
 */
export declare const PlayerRemovedSchema: GenMessage<PlayerRemoved>;
/**
 * The terms that are not fields of GameCreated. A game that uses none of them has no such event.
 *
 * @generated from message rapsheet.v1.TermsSet
 */
export type TermsSet = Message<"rapsheet.v1.TermsSet"> & {
    /**
     * In whole milliseconds, with every default filled in.
     *
     * @generated from field: rapsheet.v1.Clock clock = 1;
     */
    clock?: Clock | undefined;
    /**
     * @generated from field: bool allow_autopilot = 2;
     */
    allowAutopilot: boolean;
    /**
     * @generated from field: bool allow_takebacks = 3;
     */
    allowTakebacks: boolean;
    /**
     * Whether the rules may wait for several seats at once.
     *
     * @generated from field: bool simultaneous = 4;
     */
    simultaneous: boolean;
    /**
     * The id of the game that this is the rematch of.
     *
     * @generated from field: string rematch_of = 5;
     */
    rematchOf: string;
    /**
     * Its result changes the players' ratings.
     *
     * @generated from field: bool rated = 6;
     */
    rated: boolean;
    /**
     * FindGame seated the players.
     *
     * @generated from field: bool quick_match = 7;
     */
    quickMatch: boolean;
    /**
     * For a game that an admin arranged: whether players may propose, and give time.
     *
     * @generated from field: bool allow_agreements = 10;
     */
    allowAgreements: boolean;
};
/**
 * Describes the message rapsheet.v1.TermsSet.
 * Use `create(TermsSetSchema)` to create a new message.
 */
export declare const TermsSetSchema: GenMessage<TermsSet>;
/**
 * The host removed a bot before the start. PlayerLeft follows, and frees the seat.
 *
 * @generated from message rapsheet.v1.BotRemoved
 */
export type BotRemoved = Message<"rapsheet.v1.BotRemoved"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.v1.BotRemoved.
 * Use `create(BotRemovedSchema)` to create a new message.
 */
export declare const BotRemovedSchema: GenMessage<BotRemoved>;
/**
 * The host or an operator removed a player before the start, who cannot join again. PlayerLeft
 * follows, or GameFinished if the game cannot start without them.
 *
 * @generated from message rapsheet.v1.PlayerKicked
 */
export type PlayerKicked = Message<"rapsheet.v1.PlayerKicked"> & {
    /**
     * Absent for a host who has no seat.
     *
     * @generated from field: optional uint32 seat = 1;
     */
    seat?: number | undefined;
    /**
     * @generated from field: string player_id = 2;
     */
    playerId: string;
};
/**
 * Describes the message rapsheet.v1.PlayerKicked.
 * Use `create(PlayerKickedSchema)` to create a new message.
 */
export declare const PlayerKickedSchema: GenMessage<PlayerKicked>;
/**
 * An operator took the seat out of play. The game goes on without it, or ends as `forfeited`.
 *
 * @generated from message rapsheet.v1.SeatForfeited
 */
export type SeatForfeited = Message<"rapsheet.v1.SeatForfeited"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * The operator's own words. It may be empty.
     *
     * @generated from field: string note = 2;
     */
    note: string;
};
/**
 * Describes the message rapsheet.v1.SeatForfeited.
 * Use `create(SeatForfeitedSchema)` to create a new message.
 */
export declare const SeatForfeitedSchema: GenMessage<SeatForfeited>;
/**
 * The seat's clock ran out. By `on_expiry`, the next events are those of its leaving the game,
 * AutopilotSet, or those of its default moves.
 *
 * @generated from message rapsheet.v1.ClockExpired
 */
export type ClockExpired = Message<"rapsheet.v1.ClockExpired"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * The clock's own, except that the 1,000th expiry in a row forfeits.
     *
     * @generated from field: rapsheet.v1.OnExpiry on_expiry = 2;
     */
    onExpiry: OnExpiry;
};
/**
 * Describes the message rapsheet.v1.ClockExpired.
 * Use `create(ClockExpiredSchema)` to create a new message.
 */
export declare const ClockExpiredSchema: GenMessage<ClockExpired>;
/**
 * Every running clock gets this much back. It is at most the time since the event before.
 *
 * @generated from message rapsheet.v1.TimeGivenBack
 */
export type TimeGivenBack = Message<"rapsheet.v1.TimeGivenBack"> & {
    /**
     * @generated from field: uint64 millis = 1;
     */
    millis: bigint;
};
/**
 * Describes the message rapsheet.v1.TimeGivenBack.
 * Use `create(TimeGivenBackSchema)` to create a new message.
 */
export declare const TimeGivenBackSchema: GenMessage<TimeGivenBack>;
/**
 * @generated from message rapsheet.v1.AutopilotSet
 */
export type AutopilotSet = Message<"rapsheet.v1.AutopilotSet"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * Empty if the player takes the seat back.
     *
     * @generated from field: string bot = 2;
     */
    bot: string;
};
/**
 * Describes the message rapsheet.v1.AutopilotSet.
 * Use `create(AutopilotSetSchema)` to create a new message.
 */
export declare const AutopilotSetSchema: GenMessage<AutopilotSet>;
/**
 * An admin gave the seat away. Its client seed, its clock and its timeouts stay.
 *
 * @generated from message rapsheet.v1.SeatReplaced
 */
export type SeatReplaced = Message<"rapsheet.v1.SeatReplaced"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * One of these two.
     *
     * @generated from field: string player_id = 2;
     */
    playerId: string;
    /**
     * @generated from field: string bot = 3;
     */
    bot: string;
};
/**
 * Describes the message rapsheet.v1.SeatReplaced.
 * Use `create(SeatReplacedSchema)` to create a new message.
 */
export declare const SeatReplacedSchema: GenMessage<SeatReplaced>;
/**
 * TakenBack follows at once if nobody is asked.
 *
 * @generated from message rapsheet.v1.TakebackRequested
 */
export type TakebackRequested = Message<"rapsheet.v1.TakebackRequested"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * The version at which the seat made its last decision.
     *
     * @generated from field: uint32 to_version = 2;
     */
    toVersion: number;
    /**
     * The seats that must agree.
     *
     * @generated from field: repeated uint32 asked = 3;
     */
    asked: number[];
};
/**
 * Describes the message rapsheet.v1.TakebackRequested.
 * Use `create(TakebackRequestedSchema)` to create a new message.
 */
export declare const TakebackRequestedSchema: GenMessage<TakebackRequested>;
/**
 * TakenBack follows the last yes. A no ends the request.
 *
 * @generated from message rapsheet.v1.TakebackAnswered
 */
export type TakebackAnswered = Message<"rapsheet.v1.TakebackAnswered"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: bool accept = 2;
     */
    accept: boolean;
};
/**
 * Describes the message rapsheet.v1.TakebackAnswered.
 * Use `create(TakebackAnsweredSchema)` to create a new message.
 */
export declare const TakebackAnsweredSchema: GenMessage<TakebackAnswered>;
/**
 * The rules' state returns to what it was at `to_version`. Seats, clocks and the counts of draws do
 * not, so the next draw is a new one.
 *
 * @generated from message rapsheet.v1.TakenBack
 */
export type TakenBack = Message<"rapsheet.v1.TakenBack"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 to_version = 2;
     */
    toVersion: number;
};
/**
 * Describes the message rapsheet.v1.TakenBack.
 * Use `create(TakenBackSchema)` to create a new message.
 */
export declare const TakenBackSchema: GenMessage<TakenBack>;
/**
 * After a takeback that others agreed to, the asker's clock has this much free time.
 *
 * @generated from message rapsheet.v1.TimeRenewed
 */
export type TimeRenewed = Message<"rapsheet.v1.TimeRenewed"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint64 free_millis = 2;
     */
    freeMillis: bigint;
};
/**
 * Describes the message rapsheet.v1.TimeRenewed.
 * Use `create(TimeRenewedSchema)` to create a new message.
 */
export declare const TimeRenewedSchema: GenMessage<TimeRenewed>;
/**
 * If nobody is asked, Paused or GameFinished follows at once, unless a bot declines.
 *
 * @generated from message rapsheet.v1.Proposed
 */
export type Proposed = Message<"rapsheet.v1.Proposed"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: rapsheet.v1.ProposalKind kind = 2;
     */
    kind: ProposalKind;
    /**
     * The players who must agree.
     *
     * @generated from field: repeated uint32 asked = 3;
     */
    asked: number[];
    /**
     * @generated from field: uint64 pause_millis = 4;
     */
    pauseMillis: bigint;
};
/**
 * Describes the message rapsheet.v1.Proposed.
 * Use `create(ProposedSchema)` to create a new message.
 */
export declare const ProposedSchema: GenMessage<Proposed>;
/**
 * Paused or GameFinished follows the last yes. A no ends the proposal. A bot's no comes in the
 * proposer's own command.
 *
 * @generated from message rapsheet.v1.ProposalAnswered
 */
export type ProposalAnswered = Message<"rapsheet.v1.ProposalAnswered"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: bool accept = 2;
     */
    accept: boolean;
};
/**
 * Describes the message rapsheet.v1.ProposalAnswered.
 * Use `create(ProposalAnsweredSchema)` to create a new message.
 */
export declare const ProposalAnsweredSchema: GenMessage<ProposalAnswered>;
/**
 * Every clock stops, and nobody moves until Resumed.
 *
 * @generated from message rapsheet.v1.Paused
 */
export type Paused = Message<"rapsheet.v1.Paused"> & {
    /**
     * @generated from field: uint64 end_unix_millis = 1;
     */
    endUnixMillis: bigint;
};
/**
 * Describes the message rapsheet.v1.Paused.
 * Use `create(PausedSchema)` to create a new message.
 */
export declare const PausedSchema: GenMessage<Paused>;
/**
 * Resumed follows that of the last player.
 *
 * @generated from message rapsheet.v1.ResumeRequested
 */
export type ResumeRequested = Message<"rapsheet.v1.ResumeRequested"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.v1.ResumeRequested.
 * Use `create(ResumeRequestedSchema)` to create a new message.
 */
export declare const ResumeRequestedSchema: GenMessage<ResumeRequested>;
/**
 * Clocks go on from where they stopped, and a `move_timeout` starts afresh.
 *
 * @generated from message rapsheet.v1.Resumed
 */
export type Resumed = Message<"rapsheet.v1.Resumed"> & {};
/**
 * Describes the message rapsheet.v1.Resumed.
 * Use `create(ResumedSchema)` to create a new message.
 */
export declare const ResumedSchema: GenMessage<Resumed>;
/**
 * `seat` adds to the bank of `to_seat`, and loses nothing by it.
 *
 * @generated from message rapsheet.v1.TimeGiven
 */
export type TimeGiven = Message<"rapsheet.v1.TimeGiven"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 to_seat = 2;
     */
    toSeat: number;
    /**
     * @generated from field: uint64 millis = 3;
     */
    millis: bigint;
};
/**
 * Describes the message rapsheet.v1.TimeGiven.
 * Use `create(TimeGivenSchema)` to create a new message.
 */
export declare const TimeGivenSchema: GenMessage<TimeGiven>;
/**
 * The seat's clock ran out before its first move. GameFinished follows the last of these, as `aborted`.
 *
 * @generated from message rapsheet.v1.FirstMoveMissed
 */
export type FirstMoveMissed = Message<"rapsheet.v1.FirstMoveMissed"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.v1.FirstMoveMissed.
 * Use `create(FirstMoveMissedSchema)` to create a new message.
 */
export declare const FirstMoveMissedSchema: GenMessage<FirstMoveMissed>;
/**
 * The store was put back to an earlier state. This game may have gone further before that, or ended
 * and opened its seed, so it is casual from here on.
 *
 * @generated from message rapsheet.v1.RollbackNoted
 */
export type RollbackNoted = Message<"rapsheet.v1.RollbackNoted"> & {};
/**
 * Describes the message rapsheet.v1.RollbackNoted.
 * Use `create(RollbackNotedSchema)` to create a new message.
 */
export declare const RollbackNotedSchema: GenMessage<RollbackNoted>;
/**
 * Always the last event. It opens every hidden part of the game.
 *
 * @generated from message rapsheet.v1.GameFinished
 */
export type GameFinished = Message<"rapsheet.v1.GameFinished"> & {
    /**
     * @generated from field: rapsheet.v1.Result result = 1;
     */
    result?: Result | undefined;
};
/**
 * Describes the message rapsheet.v1.GameFinished.
 * Use `create(GameFinishedSchema)` to create a new message.
 */
export declare const GameFinishedSchema: GenMessage<GameFinished>;
