import type { GenEnum, GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Any, Duration, Timestamp } from "@bufbuild/protobuf/wkt";
import type { HiddenPart } from "./envelope_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/v1/game.proto.
 */
export declare const file_rapsheet_v1_game: GenFile;
/**
 * @generated from message rapsheet.v1.Game
 */
export type Game = Message<"rapsheet.v1.Game"> & {
    /**
     * @generated from field: string id = 1;
     */
    id: string;
    /**
     * @generated from field: rapsheet.v1.GameStatus status = 2;
     */
    status: GameStatus;
    /**
     * The count of its events.
     *
     * @generated from field: uint32 version = 3;
     */
    version: number;
    /**
     * The hash of its last event. With the version, this is a receipt for the whole history.
     *
     * @generated from field: bytes head_hash = 4;
     */
    headHash: Uint8Array;
    /**
     * The seats that must decide now, counted from 0. Several only if the game is `simultaneous`.
     *
     * @generated from field: repeated uint32 waiting_for = 5;
     */
    waitingFor: number[];
    /**
     * Every move that the caller may make now, each once. Empty unless it is the caller's decision.
     *
     * @generated from field: repeated rapsheet.v1.LegalMove legal_moves = 6;
     */
    legalMoves: LegalMove[];
    /**
     * The position as the caller may see it, in the game type's own message. Absent before the start.
     *
     * @generated from field: google.protobuf.Any view = 7;
     */
    view?: Any | undefined;
    /**
     * Present once the game is finished.
     *
     * @generated from field: rapsheet.v1.Result result = 8;
     */
    result?: Result | undefined;
    /**
     * @generated from field: string game_type = 9;
     */
    gameType: string;
    /**
     * The player who created it. Empty for an arranged game.
     *
     * @generated from field: string host = 10;
     */
    host: string;
    /**
     * @generated from field: uint32 seat_count = 11;
     */
    seatCount: number;
    /**
     * The seats that are taken or reserved, in order.
     *
     * @generated from field: repeated rapsheet.v1.Seat seats = 12;
     */
    seats: Seat[];
    /**
     * Absent if the caller is not seated.
     *
     * @generated from field: optional uint32 your_seat = 13;
     */
    yourSeat?: number | undefined;
    /**
     * When the first deciding seat runs out of time. Before the start: when the game expires unless
     * its reserved players have joined. Absent if there is no deadline.
     *
     * @generated from field: google.protobuf.Timestamp deadline = 14;
     */
    deadline?: Timestamp | undefined;
    /**
     * @generated from field: google.protobuf.Duration move_timeout = 15;
     */
    moveTimeout?: Duration | undefined;
    /**
     * @generated from field: bool private = 16;
     */
    private: boolean;
    /**
     * What JoinGame needs for a private game. Shown to its host and players while it is open.
     *
     * @generated from field: string invite_code = 17;
     */
    inviteCode: string;
    /**
     * The campaign scenario that is being played, if any.
     *
     * @generated from field: string scenario = 18;
     */
    scenario: string;
    /**
     * The integrator's own ids, from ArrangeGame.
     *
     * @generated from field: map<string, string> labels = 19;
     */
    labels: {
        [key: string]: string;
    };
    /**
     * With every default filled in. Absent if the game has none.
     *
     * @generated from field: rapsheet.v1.Clock clock = 20;
     */
    clock?: Clock | undefined;
    /**
     * @generated from field: bool allow_autopilot = 21;
     */
    allowAutopilot: boolean;
    /**
     * @generated from field: bool allow_takebacks = 22;
     */
    allowTakebacks: boolean;
    /**
     * Its rules may wait for several seats at once.
     *
     * @generated from field: bool simultaneous = 23;
     */
    simultaneous: boolean;
    /**
     * An autopilot, a replacement or a takeback was used, or the store was rolled back. So it counts
     * for no leaderboard, rating, statistic or campaign.
     *
     * @generated from field: bool casual = 24;
     */
    casual: boolean;
    /**
     * The id of the game that this is the rematch of.
     *
     * @generated from field: string rematch_of = 25;
     */
    rematchOf: string;
    /**
     * The id of the rematch that was last offered for this game, which may have ended since. Only
     * GetGame fills it in, and only for the players.
     *
     * @generated from field: string rematch_id = 26;
     */
    rematchId: string;
    /**
     * The request that awaits answers, if any.
     *
     * @generated from field: rapsheet.v1.Takeback takeback = 27;
     */
    takeback?: Takeback | undefined;
    /**
     * Which calls the caller may make at this version, unless a clock has run out since.
     *
     * @generated from field: bool can_request_takeback = 28;
     */
    canRequestTakeback: boolean;
    /**
     * @generated from field: bool can_answer_takeback = 29;
     */
    canAnswerTakeback: boolean;
    /**
     * To switch an autopilot on. One that is on can always be switched off.
     *
     * @generated from field: bool can_set_autopilot = 30;
     */
    canSetAutopilot: boolean;
    /**
     * It was created with `rated`. GetRatingChanges says whether it counted in the end.
     *
     * @generated from field: bool rated = 31;
     */
    rated: boolean;
    /**
     * The version of the game type's rules that it was created with, and keeps.
     *
     * @generated from field: uint32 rules_version = 32;
     */
    rulesVersion: number;
    /**
     * The caller was removed from this table before the start, and cannot join it again.
     *
     * @generated from field: bool kicked = 33;
     */
    kicked: boolean;
    /**
     * Whether players may call Propose and GiveTime. Only ArrangeGame makes games in which they may not.
     *
     * @generated from field: bool allow_agreements = 40;
     */
    allowAgreements: boolean;
    /**
     * The proposal that awaits answers, if any.
     *
     * @generated from field: rapsheet.v1.Proposal proposal = 41;
     */
    proposal?: Proposal | undefined;
    /**
     * Present while the game is paused. Nobody is waited for then, and there is no deadline.
     *
     * @generated from field: rapsheet.v1.Pause pause = 42;
     */
    pause?: Pause | undefined;
    /**
     * These are like `can_request_takeback`.
     *
     * @generated from field: repeated rapsheet.v1.ProposalKind can_propose = 43;
     */
    canPropose: ProposalKind[];
    /**
     * @generated from field: bool can_answer_proposal = 44;
     */
    canAnswerProposal: boolean;
    /**
     * Proposing an abort would end the game at once, as some seat has yet to make its first move.
     *
     * @generated from field: bool can_abort = 45;
     */
    canAbort: boolean;
    /**
     * @generated from field: bool can_resume = 46;
     */
    canResume: boolean;
    /**
     * @generated from field: bool can_give_time = 47;
     */
    canGiveTime: boolean;
    /**
     * The seats, taken or reserved, whose players have no WatchGame or Play stream open on this game.
     * Only with `include_presence`, and empty once it is finished. It is no part of the log.
     *
     * @generated from field: repeated uint32 away_seats = 50;
     */
    awaySeats: number[];
};
/**
 * Describes the message rapsheet.v1.Game.
 * Use `create(GameSchema)` to create a new message.
 */
export declare const GameSchema: GenMessage<Game>;
/**
 * Each seat's time. A turn is a seat's run of decisions until the game stops waiting for it.
 * Each duration is at most 30 days, and `per_turn` and `bank` together are at least 0.1 s.
 *
 * @generated from message rapsheet.v1.Clock
 */
export type Clock = Message<"rapsheet.v1.Clock"> & {
    /**
     * Free time for each turn. What is left of it is not saved.
     *
     * @generated from field: google.protobuf.Duration per_turn = 1;
     */
    perTurn?: Duration | undefined;
    /**
     * The time that a seat starts with, and spends once a turn's free time is gone.
     *
     * @generated from field: google.protobuf.Duration bank = 2;
     */
    bank?: Duration | undefined;
    /**
     * Added to the bank at the end of each turn.
     *
     * @generated from field: google.protobuf.Duration increment = 3;
     */
    increment?: Duration | undefined;
    /**
     * @generated from field: rapsheet.v1.OnExpiry on_expiry = 4;
     */
    onExpiry: OnExpiry;
    /**
     * The kind of bot, for ON_EXPIRY_BOT. Empty means the game type's first, other than `random`.
     *
     * @generated from field: string bot = 5;
     */
    bot: string;
};
/**
 * Describes the message rapsheet.v1.Clock.
 * Use `create(ClockSchema)` to create a new message.
 */
export declare const ClockSchema: GenMessage<Clock>;
/**
 * A request to return to an earlier position. Any move cancels it.
 *
 * @generated from message rapsheet.v1.Takeback
 */
export type Takeback = Message<"rapsheet.v1.Takeback"> & {
    /**
     * Who asks.
     *
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * The version whose position would hold again.
     *
     * @generated from field: uint32 to_version = 2;
     */
    toVersion: number;
    /**
     * The version of its TakebackRequested event.
     *
     * @generated from field: uint32 request_version = 3;
     */
    requestVersion: number;
    /**
     * The seats that have yet to answer.
     *
     * @generated from field: repeated uint32 waiting_for = 4;
     */
    waitingFor: number[];
    /**
     * @generated from field: repeated uint32 agreed = 5;
     */
    agreed: number[];
};
/**
 * Describes the message rapsheet.v1.Takeback.
 * Use `create(TakebackSchema)` to create a new message.
 */
export declare const TakebackSchema: GenMessage<Takeback>;
/**
 * A request to draw, abort or pause. Any move cancels it.
 *
 * @generated from message rapsheet.v1.Proposal
 */
export type Proposal = Message<"rapsheet.v1.Proposal"> & {
    /**
     * Who asks.
     *
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: rapsheet.v1.ProposalKind kind = 2;
     */
    kind: ProposalKind;
    /**
     * The version of its Proposed event.
     *
     * @generated from field: uint32 request_version = 3;
     */
    requestVersion: number;
    /**
     * The seats that have yet to answer.
     *
     * @generated from field: repeated uint32 waiting_for = 4;
     */
    waitingFor: number[];
    /**
     * @generated from field: repeated uint32 agreed = 5;
     */
    agreed: number[];
    /**
     * How long a pause would last.
     *
     * @generated from field: google.protobuf.Duration duration = 6;
     */
    duration?: Duration | undefined;
};
/**
 * Describes the message rapsheet.v1.Proposal.
 * Use `create(ProposalSchema)` to create a new message.
 */
export declare const ProposalSchema: GenMessage<Proposal>;
/**
 * @generated from message rapsheet.v1.Pause
 */
export type Pause = Message<"rapsheet.v1.Pause"> & {
    /**
     * When play goes on at the latest.
     *
     * @generated from field: google.protobuf.Timestamp end_time = 1;
     */
    endTime?: Timestamp | undefined;
    /**
     * The seats whose players have yet to call Resume.
     *
     * @generated from field: repeated uint32 waiting_for = 2;
     */
    waitingFor: number[];
};
/**
 * Describes the message rapsheet.v1.Pause.
 * Use `create(PauseSchema)` to create a new message.
 */
export declare const PauseSchema: GenMessage<Pause>;
/**
 * What lists and notifications say of a game. It holds nothing that is hidden from spectators.
 *
 * @generated from message rapsheet.v1.GameSummary
 */
export type GameSummary = Message<"rapsheet.v1.GameSummary"> & {
    /**
     * @generated from field: string id = 1;
     */
    id: string;
    /**
     * @generated from field: rapsheet.v1.GameStatus status = 2;
     */
    status: GameStatus;
    /**
     * @generated from field: rapsheet.v1.Result result = 3;
     */
    result?: Result | undefined;
    /**
     * @generated from field: string game_type = 4;
     */
    gameType: string;
    /**
     * @generated from field: string host = 5;
     */
    host: string;
    /**
     * @generated from field: uint32 seat_count = 6;
     */
    seatCount: number;
    /**
     * @generated from field: repeated rapsheet.v1.Seat seats = 7;
     */
    seats: Seat[];
    /**
     * @generated from field: repeated uint32 waiting_for = 8;
     */
    waitingFor: number[];
    /**
     * @generated from field: bool private = 9;
     */
    private: boolean;
    /**
     * @generated from field: string scenario = 10;
     */
    scenario: string;
    /**
     * @generated from field: google.protobuf.Timestamp create_time = 11;
     */
    createTime?: Timestamp | undefined;
    /**
     * @generated from field: map<string, string> labels = 12;
     */
    labels: {
        [key: string]: string;
    };
    /**
     * As in Game.
     *
     * @generated from field: google.protobuf.Timestamp deadline = 13;
     */
    deadline?: Timestamp | undefined;
    /**
     * Present once the game is finished. Lists lack it if the game's end was stored without it.
     *
     * @generated from field: google.protobuf.Timestamp finish_time = 14;
     */
    finishTime?: Timestamp | undefined;
    /**
     * These are as in Game.
     *
     * @generated from field: rapsheet.v1.Clock clock = 15;
     */
    clock?: Clock | undefined;
    /**
     * @generated from field: bool allow_autopilot = 16;
     */
    allowAutopilot: boolean;
    /**
     * @generated from field: bool allow_takebacks = 17;
     */
    allowTakebacks: boolean;
    /**
     * @generated from field: bool simultaneous = 18;
     */
    simultaneous: boolean;
    /**
     * @generated from field: bool casual = 19;
     */
    casual: boolean;
    /**
     * @generated from field: string rematch_of = 20;
     */
    rematchOf: string;
    /**
     * @generated from field: bool rated = 21;
     */
    rated: boolean;
    /**
     * @generated from field: uint32 rules_version = 22;
     */
    rulesVersion: number;
    /**
     * @generated from field: bool allow_agreements = 30;
     */
    allowAgreements: boolean;
    /**
     * @generated from field: rapsheet.v1.Proposal proposal = 31;
     */
    proposal?: Proposal | undefined;
    /**
     * @generated from field: rapsheet.v1.Pause pause = 32;
     */
    pause?: Pause | undefined;
    /**
     * As in Game.
     *
     * @generated from field: repeated uint32 away_seats = 50;
     */
    awaySeats: number[];
};
/**
 * Describes the message rapsheet.v1.GameSummary.
 * Use `create(GameSummarySchema)` to create a new message.
 */
export declare const GameSummarySchema: GenMessage<GameSummary>;
/**
 * @generated from message rapsheet.v1.Seat
 */
export type Seat = Message<"rapsheet.v1.Seat"> & {
    /**
     * Counted from 0. An early start closes the gaps that leavers left.
     *
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * Empty for a bot.
     *
     * @generated from field: string player_id = 2;
     */
    playerId: string;
    /**
     * The kind of bot. Empty for a player.
     *
     * @generated from field: string bot = 3;
     */
    bot: string;
    /**
     * Free text from the player's profile: escape it. Empty once the player is deleted.
     *
     * @generated from field: string display_name = 4;
     */
    displayName: string;
    /**
     * @generated from field: bool resigned = 5;
     */
    resigned: boolean;
    /**
     * Kept for this player, who has yet to take it with JoinGame.
     *
     * @generated from field: bool reserved = 6;
     */
    reserved: boolean;
    /**
     * Out of play, because the player was deleted.
     *
     * @generated from field: bool removed = 7;
     */
    removed: boolean;
    /**
     * The outside issuer's `sub` for this player. Only admins see it.
     *
     * @generated from field: string subject = 8;
     */
    subject: string;
    /**
     * The kind of bot that plays for this player, if any.
     *
     * @generated from field: string autopilot = 9;
     */
    autopilot: string;
    /**
     * Out of play, because its clock ran out.
     *
     * @generated from field: bool timed_out = 10;
     */
    timedOut: boolean;
    /**
     * Out of play, by a moderator's decision or a ban.
     *
     * @generated from field: bool forfeited = 15;
     */
    forfeited: boolean;
    /**
     * The rest is in a Game only, not in a GameSummary.
     *
     * How often in a row it has run out of time.
     *
     * @generated from field: uint32 timeouts = 11;
     */
    timeouts: number;
    /**
     * With a clock: the turn's free time plus the bank, as of the game's last event. For a seat that
     * is not waited for, it is what its next turn begins with.
     *
     * @generated from field: google.protobuf.Duration time_left = 12;
     */
    timeLeft?: Duration | undefined;
    /**
     * The part of `time_left` that is in the bank.
     *
     * @generated from field: google.protobuf.Duration bank = 13;
     */
    bank?: Duration | undefined;
    /**
     * When it runs out of time. Present while it is waited for and no bot plays it, in a game that
     * has a clock, or is simultaneous and has a `move_timeout`.
     *
     * @generated from field: google.protobuf.Timestamp deadline = 14;
     */
    deadline?: Timestamp | undefined;
    /**
     * Its player turned the reservation down, which ended the game. Also in a GameSummary.
     *
     * @generated from field: bool declined = 20;
     */
    declined: boolean;
};
/**
 * Describes the message rapsheet.v1.Seat.
 * Use `create(SeatSchema)` to create a new message.
 */
export declare const SeatSchema: GenMessage<Seat>;
/**
 * @generated from message rapsheet.v1.LegalMove
 */
export type LegalMove = Message<"rapsheet.v1.LegalMove"> & {
    /**
     * Send this back as it is.
     *
     * @generated from field: google.protobuf.Any move = 1;
     */
    move?: Any | undefined;
    /**
     * @generated from field: string description = 2;
     */
    description: string;
};
/**
 * Describes the message rapsheet.v1.LegalMove.
 * Use `create(LegalMoveSchema)` to create a new message.
 */
export declare const LegalMoveSchema: GenMessage<LegalMove>;
/**
 * @generated from message rapsheet.v1.Result
 */
export type Result = Message<"rapsheet.v1.Result"> & {
    /**
     * Seats. Empty for a draw, and for a game that was not played out.
     *
     * @generated from field: repeated uint32 winners = 1;
     */
    winners: number[];
    /**
     * A stable word: `resigned`, `timed_out`, `abandoned` (the last rival was deleted), `forfeited`,
     * `cancelled`, `expired`, `voided`, `agreed_draw`, `aborted`, or one of the game type's own.
     *
     * @generated from field: string reason = 2;
     */
    reason: string;
    /**
     * @generated from field: string description = 3;
     */
    description: string;
    /**
     * In a campaign scenario: whether the player met its objective.
     *
     * @generated from field: bool objective_met = 4;
     */
    objectiveMet: boolean;
    /**
     * If it was aborted by a clock: the seats that ran out of time before their first move.
     *
     * @generated from field: repeated uint32 absent_seats = 5;
     */
    absentSeats: number[];
    /**
     * If it was aborted without the others' consent: by which seat.
     *
     * @generated from field: optional uint32 aborted_by = 6;
     */
    abortedBy?: number | undefined;
};
/**
 * Describes the message rapsheet.v1.Result.
 * Use `create(ResultSchema)` to create a new message.
 */
export declare const ResultSchema: GenMessage<Result>;
/**
 * @generated from message rapsheet.v1.Event
 */
export type Event = Message<"rapsheet.v1.Event"> & {
    /**
     * @generated from field: uint32 version = 1;
     */
    version: number;
    /**
     * @generated from field: bytes hash = 2;
     */
    hash: Uint8Array;
    /**
     * What happened, with the hidden fields that the caller may see.
     *
     * @generated from field: google.protobuf.Any payload = 3;
     */
    payload?: Any | undefined;
    /**
     * One line in words. It names a seat as "Seat 0" or "seat 0", for clients to put a name to.
     *
     * @generated from field: string description = 4;
     */
    description: string;
    /**
     * @generated from field: google.protobuf.Timestamp time = 5;
     */
    time?: Timestamp | undefined;
    /**
     * The serialised Envelope, exactly as it was hashed.
     *
     * @generated from field: bytes public_bytes = 6;
     */
    publicBytes: Uint8Array;
    /**
     * @generated from field: repeated rapsheet.v1.HiddenPart hidden_parts = 7;
     */
    hiddenParts: HiddenPart[];
    /**
     * The position after this event, as GetGame gives it to the caller for this `at_version`. Only in
     * a watch with `include_views`, and absent before the start.
     *
     * @generated from field: google.protobuf.Any view = 8;
     */
    view?: Any | undefined;
};
/**
 * Describes the message rapsheet.v1.Event.
 * Use `create(EventSchema)` to create a new message.
 */
export declare const EventSchema: GenMessage<Event>;
/**
 * One step of a game type's solo campaign.
 *
 * @generated from message rapsheet.v1.Scenario
 */
export type Scenario = Message<"rapsheet.v1.Scenario"> & {
    /**
     * @generated from field: string id = 1;
     */
    id: string;
    /**
     * @generated from field: string title = 2;
     */
    title: string;
    /**
     * @generated from field: string story = 3;
     */
    story: string;
    /**
     * @generated from field: string objective = 4;
     */
    objective: string;
    /**
     * The bots in seats 1 and up. The player has seat 0.
     *
     * @generated from field: repeated string opponents = 5;
     */
    opponents: string[];
};
/**
 * Describes the message rapsheet.v1.Scenario.
 * Use `create(ScenarioSchema)` to create a new message.
 */
export declare const ScenarioSchema: GenMessage<Scenario>;
/**
 * @generated from enum rapsheet.v1.GameStatus
 */
export declare enum GameStatus {
    /**
     * @generated from enum value: GAME_STATUS_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * Waiting for players.
     *
     * @generated from enum value: GAME_STATUS_OPEN = 1;
     */
    OPEN = 1,
    /**
     * @generated from enum value: GAME_STATUS_RUNNING = 2;
     */
    RUNNING = 2,
    /**
     * Over, for whatever reason: see the result.
     *
     * @generated from enum value: GAME_STATUS_FINISHED = 3;
     */
    FINISHED = 3
}
/**
 * Describes the enum rapsheet.v1.GameStatus.
 */
export declare const GameStatusSchema: GenEnum<GameStatus>;
/**
 * What happens when a seat's time is up.
 *
 * @generated from enum rapsheet.v1.OnExpiry
 */
export declare enum OnExpiry {
    /**
     * The same as ON_EXPIRY_FORFEIT.
     *
     * @generated from enum value: ON_EXPIRY_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * The seat is out. If that ends the game, the reason is `timed_out`. On a seat's first move the
     * game is `aborted` instead, unless it is from ArrangeGame.
     *
     * @generated from enum value: ON_EXPIRY_FORFEIT = 1;
     */
    FORFEIT = 1,
    /**
     * An autopilot plays on, until the player takes the seat back with SetAutopilot.
     *
     * @generated from enum value: ON_EXPIRY_BOT = 2;
     */
    BOT = 2,
    /**
     * The server makes default moves for the rest of that turn.
     *
     * @generated from enum value: ON_EXPIRY_DEFAULT_MOVES = 3;
     */
    DEFAULT_MOVES = 3
}
/**
 * Describes the enum rapsheet.v1.OnExpiry.
 */
export declare const OnExpirySchema: GenEnum<OnExpiry>;
/**
 * @generated from enum rapsheet.v1.ProposalKind
 */
export declare enum ProposalKind {
    /**
     * @generated from enum value: PROPOSAL_KIND_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * The game ends as `agreed_draw`.
     *
     * @generated from enum value: PROPOSAL_KIND_DRAW = 1;
     */
    DRAW = 1,
    /**
     * The game ends as `aborted`, and counts for nothing.
     *
     * @generated from enum value: PROPOSAL_KIND_ABORT = 2;
     */
    ABORT = 2,
    /**
     * @generated from enum value: PROPOSAL_KIND_PAUSE = 3;
     */
    PAUSE = 3
}
/**
 * Describes the enum rapsheet.v1.ProposalKind.
 */
export declare const ProposalKindSchema: GenEnum<ProposalKind>;
