import type { GenFile, GenMessage, GenService } from "@bufbuild/protobuf/codegenv2";
import type { Any, Duration, Timestamp } from "@bufbuild/protobuf/wkt";
import type { Analysis } from "./analysis_pb.js";
import type { Clock, Event, Game, ProposalKind, Scenario } from "./game_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/v1/game_service.proto.
 */
export declare const file_rapsheet_v1_game_service: GenFile;
/**
 * @generated from message rapsheet.v1.CreateGameRequest
 */
export type CreateGameRequest = Message<"rapsheet.v1.CreateGameRequest"> & {
    /**
     * Unique for the caller.
     *
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_type = 2;
     */
    gameType: string;
    /**
     * May be left out for a scenario.
     *
     * @generated from field: uint32 seat_count = 3;
     */
    seatCount: number;
    /**
     * The game type's own options message. Absent means its defaults.
     *
     * @generated from field: google.protobuf.Any options = 4;
     */
    options?: Any | undefined;
    /**
     * How long a seat has for each decision, from 0.1 s to 30 days. Absent or 0 means no limit.
     *
     * @generated from field: google.protobuf.Duration move_timeout = 5;
     */
    moveTimeout?: Duration | undefined;
    /**
     * To all but its host, its players and admins, a private game is NOT_FOUND.
     *
     * @generated from field: bool private = 6;
     */
    private: boolean;
    /**
     * The name of a board or mix that DescribeGameType lists. Empty means the default.
     *
     * @generated from field: string content = 7;
     */
    content: string;
    /**
     * The id of a campaign scenario. Its bots are seated at once, and only the host may join.
     *
     * @generated from field: string scenario = 8;
     */
    scenario: string;
    /**
     * Instead of `move_timeout`.
     *
     * @generated from field: rapsheet.v1.Clock clock = 9;
     */
    clock?: Clock | undefined;
    /**
     * Whether players may call SetAutopilot.
     *
     * @generated from field: bool allow_autopilot = 10;
     */
    allowAutopilot: boolean;
    /**
     * Whether players may call RequestTakeback.
     *
     * @generated from field: bool allow_takebacks = 11;
     */
    allowTakebacks: boolean;
    /**
     * Its result changes the players' ratings. It must be public, between people, with a clock that
     * forfeits, default options and content, and no autopilot or takeback.
     *
     * @generated from field: bool rated = 12;
     */
    rated: boolean;
    /**
     * Kinds of bot for seats 1 and up. The game is then arranged: it has no host, seat 0 is reserved
     * for the caller, and it expires unless they join within a minute.
     *
     * @generated from field: repeated string opponents = 13;
     */
    opponents: string[];
};
/**
 * Describes the message rapsheet.v1.CreateGameRequest.
 * Use `create(CreateGameRequestSchema)` to create a new message.
 */
export declare const CreateGameRequestSchema: GenMessage<CreateGameRequest>;
/**
 * @generated from message rapsheet.v1.CreateGameResponse
 */
export type CreateGameResponse = Message<"rapsheet.v1.CreateGameResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.CreateGameResponse.
 * Use `create(CreateGameResponseSchema)` to create a new message.
 */
export declare const CreateGameResponseSchema: GenMessage<CreateGameResponse>;
/**
 * Players are matched if their `game_type`, `seat_count`, `clock` and `rated` are the same.
 *
 * @generated from message rapsheet.v1.FindGameRequest
 */
export type FindGameRequest = Message<"rapsheet.v1.FindGameRequest"> & {
    /**
     * @generated from field: string game_type = 1;
     */
    gameType: string;
    /**
     * At least 2. 0 means the fewest that the game type allows.
     *
     * @generated from field: uint32 seat_count = 2;
     */
    seatCount: number;
    /**
     * Absent means no time limit.
     *
     * @generated from field: rapsheet.v1.Clock clock = 3;
     */
    clock?: Clock | undefined;
    /**
     * Needs a clock that forfeits.
     *
     * @generated from field: bool rated = 4;
     */
    rated: boolean;
    /**
     * Bots fill the table after this long, from 0.1 s to 30 days, and it is then not rated. Absent or
     * 0 means never.
     *
     * @generated from field: google.protobuf.Duration bot_after = 5;
     */
    botAfter?: Duration | undefined;
    /**
     * Optional. If the stream breaks, call again with the same one, and a match that was made in the
     * last minute is not lost.
     *
     * @generated from field: string command_id = 6;
     */
    commandId: string;
};
/**
 * Describes the message rapsheet.v1.FindGameRequest.
 * Use `create(FindGameRequestSchema)` to create a new message.
 */
export declare const FindGameRequestSchema: GenMessage<FindGameRequest>;
/**
 * @generated from message rapsheet.v1.FindGameResponse
 */
export type FindGameResponse = Message<"rapsheet.v1.FindGameResponse"> & {
    /**
     * In the last message only. The first comes at once, and others are heartbeats.
     *
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: string freshness_token = 2;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.FindGameResponse.
 * Use `create(FindGameResponseSchema)` to create a new message.
 */
export declare const FindGameResponseSchema: GenMessage<FindGameResponse>;
/**
 * @generated from message rapsheet.v1.JoinGameRequest
 */
export type JoinGameRequest = Message<"rapsheet.v1.JoinGameRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * 32 random bytes, made after the game was created, that go into every draw.
     *
     * @generated from field: bytes client_seed = 3;
     */
    clientSeed: Uint8Array;
    /**
     * Needed for a private game, except by its host.
     *
     * @generated from field: string invite_code = 4;
     */
    inviteCode: string;
};
/**
 * Describes the message rapsheet.v1.JoinGameRequest.
 * Use `create(JoinGameRequestSchema)` to create a new message.
 */
export declare const JoinGameRequestSchema: GenMessage<JoinGameRequest>;
/**
 * @generated from message rapsheet.v1.JoinGameResponse
 */
export type JoinGameResponse = Message<"rapsheet.v1.JoinGameResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
    /**
     * Always present; `optional` makes seat 0 show in JSON.
     *
     * @generated from field: optional uint32 seat = 4;
     */
    seat?: number | undefined;
};
/**
 * Describes the message rapsheet.v1.JoinGameResponse.
 * Use `create(JoinGameResponseSchema)` to create a new message.
 */
export declare const JoinGameResponseSchema: GenMessage<JoinGameResponse>;
/**
 * @generated from message rapsheet.v1.LeaveGameRequest
 */
export type LeaveGameRequest = Message<"rapsheet.v1.LeaveGameRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.LeaveGameRequest.
 * Use `create(LeaveGameRequestSchema)` to create a new message.
 */
export declare const LeaveGameRequestSchema: GenMessage<LeaveGameRequest>;
/**
 * @generated from message rapsheet.v1.LeaveGameResponse
 */
export type LeaveGameResponse = Message<"rapsheet.v1.LeaveGameResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.LeaveGameResponse.
 * Use `create(LeaveGameResponseSchema)` to create a new message.
 */
export declare const LeaveGameResponseSchema: GenMessage<LeaveGameResponse>;
/**
 * @generated from message rapsheet.v1.DeclineSeatRequest
 */
export type DeclineSeatRequest = Message<"rapsheet.v1.DeclineSeatRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.DeclineSeatRequest.
 * Use `create(DeclineSeatRequestSchema)` to create a new message.
 */
export declare const DeclineSeatRequestSchema: GenMessage<DeclineSeatRequest>;
/**
 * @generated from message rapsheet.v1.DeclineSeatResponse
 */
export type DeclineSeatResponse = Message<"rapsheet.v1.DeclineSeatResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.DeclineSeatResponse.
 * Use `create(DeclineSeatResponseSchema)` to create a new message.
 */
export declare const DeclineSeatResponseSchema: GenMessage<DeclineSeatResponse>;
/**
 * @generated from message rapsheet.v1.AddBotRequest
 */
export type AddBotRequest = Message<"rapsheet.v1.AddBotRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * One that DescribeGameType lists, such as `random`, `greedy` or `strong`.
     *
     * @generated from field: string bot = 3;
     */
    bot: string;
};
/**
 * Describes the message rapsheet.v1.AddBotRequest.
 * Use `create(AddBotRequestSchema)` to create a new message.
 */
export declare const AddBotRequestSchema: GenMessage<AddBotRequest>;
/**
 * @generated from message rapsheet.v1.AddBotResponse
 */
export type AddBotResponse = Message<"rapsheet.v1.AddBotResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
    /**
     * Always present; `optional` makes seat 0 show in JSON.
     *
     * @generated from field: optional uint32 seat = 4;
     */
    seat?: number | undefined;
};
/**
 * Describes the message rapsheet.v1.AddBotResponse.
 * Use `create(AddBotResponseSchema)` to create a new message.
 */
export declare const AddBotResponseSchema: GenMessage<AddBotResponse>;
/**
 * @generated from message rapsheet.v1.RemoveBotRequest
 */
export type RemoveBotRequest = Message<"rapsheet.v1.RemoveBotRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * Required.
     *
     * @generated from field: optional uint32 seat = 3;
     */
    seat?: number | undefined;
};
/**
 * Describes the message rapsheet.v1.RemoveBotRequest.
 * Use `create(RemoveBotRequestSchema)` to create a new message.
 */
export declare const RemoveBotRequestSchema: GenMessage<RemoveBotRequest>;
/**
 * @generated from message rapsheet.v1.RemoveBotResponse
 */
export type RemoveBotResponse = Message<"rapsheet.v1.RemoveBotResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.RemoveBotResponse.
 * Use `create(RemoveBotResponseSchema)` to create a new message.
 */
export declare const RemoveBotResponseSchema: GenMessage<RemoveBotResponse>;
/**
 * @generated from message rapsheet.v1.KickPlayerRequest
 */
export type KickPlayerRequest = Message<"rapsheet.v1.KickPlayerRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * A player and not a seat, which somebody else may have taken by now.
     *
     * @generated from field: string player_id = 3;
     */
    playerId: string;
};
/**
 * Describes the message rapsheet.v1.KickPlayerRequest.
 * Use `create(KickPlayerRequestSchema)` to create a new message.
 */
export declare const KickPlayerRequestSchema: GenMessage<KickPlayerRequest>;
/**
 * @generated from message rapsheet.v1.KickPlayerResponse
 */
export type KickPlayerResponse = Message<"rapsheet.v1.KickPlayerResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.KickPlayerResponse.
 * Use `create(KickPlayerResponseSchema)` to create a new message.
 */
export declare const KickPlayerResponseSchema: GenMessage<KickPlayerResponse>;
/**
 * @generated from message rapsheet.v1.StartGameRequest
 */
export type StartGameRequest = Message<"rapsheet.v1.StartGameRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.StartGameRequest.
 * Use `create(StartGameRequestSchema)` to create a new message.
 */
export declare const StartGameRequestSchema: GenMessage<StartGameRequest>;
/**
 * @generated from message rapsheet.v1.StartGameResponse
 */
export type StartGameResponse = Message<"rapsheet.v1.StartGameResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.StartGameResponse.
 * Use `create(StartGameResponseSchema)` to create a new message.
 */
export declare const StartGameResponseSchema: GenMessage<StartGameResponse>;
/**
 * @generated from message rapsheet.v1.CancelGameRequest
 */
export type CancelGameRequest = Message<"rapsheet.v1.CancelGameRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.CancelGameRequest.
 * Use `create(CancelGameRequestSchema)` to create a new message.
 */
export declare const CancelGameRequestSchema: GenMessage<CancelGameRequest>;
/**
 * @generated from message rapsheet.v1.CancelGameResponse
 */
export type CancelGameResponse = Message<"rapsheet.v1.CancelGameResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.CancelGameResponse.
 * Use `create(CancelGameResponseSchema)` to create a new message.
 */
export declare const CancelGameResponseSchema: GenMessage<CancelGameResponse>;
/**
 * @generated from message rapsheet.v1.SubmitMoveRequest
 */
export type SubmitMoveRequest = Message<"rapsheet.v1.SubmitMoveRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * The version that the move was chosen at. Required; ABORTED if the game has moved on. These do
     * not count as moving on: the moves of seats that decide at the same time, an autopilot, time
     * given or given back, a pause, and a takeback or proposal that is only asked for or answered.
     *
     * @generated from field: optional uint32 expected_version = 3;
     */
    expectedVersion?: number | undefined;
    /**
     * One of the game's `legal_moves`.
     *
     * @generated from field: google.protobuf.Any move = 4;
     */
    move?: Any | undefined;
    /**
     * @generated from field: bytes expected_hash = 5;
     */
    expectedHash: Uint8Array;
};
/**
 * Describes the message rapsheet.v1.SubmitMoveRequest.
 * Use `create(SubmitMoveRequestSchema)` to create a new message.
 */
export declare const SubmitMoveRequestSchema: GenMessage<SubmitMoveRequest>;
/**
 * @generated from message rapsheet.v1.SubmitMoveResponse
 */
export type SubmitMoveResponse = Message<"rapsheet.v1.SubmitMoveResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * The move's own events, and all that followed by itself, up to the next decision.
     *
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.SubmitMoveResponse.
 * Use `create(SubmitMoveResponseSchema)` to create a new message.
 */
export declare const SubmitMoveResponseSchema: GenMessage<SubmitMoveResponse>;
/**
 * @generated from message rapsheet.v1.ResignRequest
 */
export type ResignRequest = Message<"rapsheet.v1.ResignRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.ResignRequest.
 * Use `create(ResignRequestSchema)` to create a new message.
 */
export declare const ResignRequestSchema: GenMessage<ResignRequest>;
/**
 * @generated from message rapsheet.v1.ResignResponse
 */
export type ResignResponse = Message<"rapsheet.v1.ResignResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.ResignResponse.
 * Use `create(ResignResponseSchema)` to create a new message.
 */
export declare const ResignResponseSchema: GenMessage<ResignResponse>;
/**
 * @generated from message rapsheet.v1.SetAutopilotRequest
 */
export type SetAutopilotRequest = Message<"rapsheet.v1.SetAutopilotRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * One that DescribeGameType lists; the game needs `allow_autopilot`. Empty takes the seat back.
     *
     * @generated from field: string bot = 3;
     */
    bot: string;
};
/**
 * Describes the message rapsheet.v1.SetAutopilotRequest.
 * Use `create(SetAutopilotRequestSchema)` to create a new message.
 */
export declare const SetAutopilotRequestSchema: GenMessage<SetAutopilotRequest>;
/**
 * @generated from message rapsheet.v1.SetAutopilotResponse
 */
export type SetAutopilotResponse = Message<"rapsheet.v1.SetAutopilotResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.SetAutopilotResponse.
 * Use `create(SetAutopilotResponseSchema)` to create a new message.
 */
export declare const SetAutopilotResponseSchema: GenMessage<SetAutopilotResponse>;
/**
 * @generated from message rapsheet.v1.RequestTakebackRequest
 */
export type RequestTakebackRequest = Message<"rapsheet.v1.RequestTakebackRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.RequestTakebackRequest.
 * Use `create(RequestTakebackRequestSchema)` to create a new message.
 */
export declare const RequestTakebackRequestSchema: GenMessage<RequestTakebackRequest>;
/**
 * @generated from message rapsheet.v1.RequestTakebackResponse
 */
export type RequestTakebackResponse = Message<"rapsheet.v1.RequestTakebackResponse"> & {
    /**
     * It has a `takeback` if others must answer. If not, the move has been taken back.
     *
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.RequestTakebackResponse.
 * Use `create(RequestTakebackResponseSchema)` to create a new message.
 */
export declare const RequestTakebackResponseSchema: GenMessage<RequestTakebackResponse>;
/**
 * @generated from message rapsheet.v1.AnswerTakebackRequest
 */
export type AnswerTakebackRequest = Message<"rapsheet.v1.AnswerTakebackRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * @generated from field: bool accept = 3;
     */
    accept: boolean;
    /**
     * The `request_version` of the Takeback that you answer, so that a late yes cannot apply to a
     * later request. 0 answers whichever is pending.
     *
     * @generated from field: uint32 request_version = 4;
     */
    requestVersion: number;
};
/**
 * Describes the message rapsheet.v1.AnswerTakebackRequest.
 * Use `create(AnswerTakebackRequestSchema)` to create a new message.
 */
export declare const AnswerTakebackRequestSchema: GenMessage<AnswerTakebackRequest>;
/**
 * @generated from message rapsheet.v1.AnswerTakebackResponse
 */
export type AnswerTakebackResponse = Message<"rapsheet.v1.AnswerTakebackResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.AnswerTakebackResponse.
 * Use `create(AnswerTakebackResponseSchema)` to create a new message.
 */
export declare const AnswerTakebackResponseSchema: GenMessage<AnswerTakebackResponse>;
/**
 * @generated from message rapsheet.v1.ProposeRequest
 */
export type ProposeRequest = Message<"rapsheet.v1.ProposeRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * @generated from field: rapsheet.v1.ProposalKind kind = 3;
     */
    kind: ProposalKind;
    /**
     * For a pause: from 0.1 s to 30 days, which is also the most for all pauses of a game together.
     * Absent or 0 means a day.
     *
     * @generated from field: google.protobuf.Duration duration = 4;
     */
    duration?: Duration | undefined;
};
/**
 * Describes the message rapsheet.v1.ProposeRequest.
 * Use `create(ProposeRequestSchema)` to create a new message.
 */
export declare const ProposeRequestSchema: GenMessage<ProposeRequest>;
/**
 * @generated from message rapsheet.v1.ProposeResponse
 */
export type ProposeResponse = Message<"rapsheet.v1.ProposeResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.ProposeResponse.
 * Use `create(ProposeResponseSchema)` to create a new message.
 */
export declare const ProposeResponseSchema: GenMessage<ProposeResponse>;
/**
 * @generated from message rapsheet.v1.AnswerProposalRequest
 */
export type AnswerProposalRequest = Message<"rapsheet.v1.AnswerProposalRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * @generated from field: bool accept = 3;
     */
    accept: boolean;
    /**
     * The `request_version` of the Proposal that you answer, so that a late yes cannot apply to a
     * later one. 0 answers whichever is pending.
     *
     * @generated from field: uint32 request_version = 4;
     */
    requestVersion: number;
};
/**
 * Describes the message rapsheet.v1.AnswerProposalRequest.
 * Use `create(AnswerProposalRequestSchema)` to create a new message.
 */
export declare const AnswerProposalRequestSchema: GenMessage<AnswerProposalRequest>;
/**
 * @generated from message rapsheet.v1.AnswerProposalResponse
 */
export type AnswerProposalResponse = Message<"rapsheet.v1.AnswerProposalResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.AnswerProposalResponse.
 * Use `create(AnswerProposalResponseSchema)` to create a new message.
 */
export declare const AnswerProposalResponseSchema: GenMessage<AnswerProposalResponse>;
/**
 * @generated from message rapsheet.v1.ResumeRequest
 */
export type ResumeRequest = Message<"rapsheet.v1.ResumeRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.ResumeRequest.
 * Use `create(ResumeRequestSchema)` to create a new message.
 */
export declare const ResumeRequestSchema: GenMessage<ResumeRequest>;
/**
 * @generated from message rapsheet.v1.ResumeResponse
 */
export type ResumeResponse = Message<"rapsheet.v1.ResumeResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.ResumeResponse.
 * Use `create(ResumeResponseSchema)` to create a new message.
 */
export declare const ResumeResponseSchema: GenMessage<ResumeResponse>;
/**
 * @generated from message rapsheet.v1.GiveTimeRequest
 */
export type GiveTimeRequest = Message<"rapsheet.v1.GiveTimeRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * Required.
     *
     * @generated from field: optional uint32 seat = 3;
     */
    seat?: number | undefined;
    /**
     * At least 0.1 s. What a seat can be given in one game is limited: see TOO_MUCH_TIME.
     *
     * @generated from field: google.protobuf.Duration amount = 4;
     */
    amount?: Duration | undefined;
};
/**
 * Describes the message rapsheet.v1.GiveTimeRequest.
 * Use `create(GiveTimeRequestSchema)` to create a new message.
 */
export declare const GiveTimeRequestSchema: GenMessage<GiveTimeRequest>;
/**
 * @generated from message rapsheet.v1.GiveTimeResponse
 */
export type GiveTimeResponse = Message<"rapsheet.v1.GiveTimeResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.GiveTimeResponse.
 * Use `create(GiveTimeResponseSchema)` to create a new message.
 */
export declare const GiveTimeResponseSchema: GenMessage<GiveTimeResponse>;
/**
 * @generated from message rapsheet.v1.RematchRequest
 */
export type RematchRequest = Message<"rapsheet.v1.RematchRequest"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * The finished game.
     *
     * @generated from field: string game_id = 2;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.RematchRequest.
 * Use `create(RematchRequestSchema)` to create a new message.
 */
export declare const RematchRequestSchema: GenMessage<RematchRequest>;
/**
 * @generated from message rapsheet.v1.RematchResponse
 */
export type RematchResponse = Message<"rapsheet.v1.RematchResponse"> & {
    /**
     * The new game.
     *
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
    /**
     * Empty unless this call created it.
     *
     * @generated from field: repeated rapsheet.v1.Event events = 2;
     */
    events: Event[];
    /**
     * @generated from field: string freshness_token = 3;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.RematchResponse.
 * Use `create(RematchResponseSchema)` to create a new message.
 */
export declare const RematchResponseSchema: GenMessage<RematchResponse>;
/**
 * @generated from message rapsheet.v1.GetGameRequest
 */
export type GetGameRequest = Message<"rapsheet.v1.GetGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * The game as the caller saw it after this event, counted from 1. Absent means now. In the middle
     * of a command nobody is waited for, and there are no legal moves.
     *
     * @generated from field: optional uint32 at_version = 2;
     */
    atVersion?: number | undefined;
    /**
     * @generated from field: bytes at_hash = 3;
     */
    atHash: Uint8Array;
    /**
     * Show every seat's secrets at that version. Only for a game that has since finished.
     *
     * @generated from field: bool reveal = 4;
     */
    reveal: boolean;
    /**
     * The game as this seat sees it, secrets included. For an admin who may moderate; it is logged.
     *
     * @generated from field: optional uint32 as_seat = 5;
     */
    asSeat?: number | undefined;
    /**
     * Fill in `away_seats`, as of now.
     *
     * @generated from field: bool include_presence = 6;
     */
    includePresence: boolean;
};
/**
 * Describes the message rapsheet.v1.GetGameRequest.
 * Use `create(GetGameRequestSchema)` to create a new message.
 */
export declare const GetGameRequestSchema: GenMessage<GetGameRequest>;
/**
 * @generated from message rapsheet.v1.GetGameResponse
 */
export type GetGameResponse = Message<"rapsheet.v1.GetGameResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Game game = 1;
     */
    game?: Game | undefined;
};
/**
 * Describes the message rapsheet.v1.GetGameResponse.
 * Use `create(GetGameResponseSchema)` to create a new message.
 */
export declare const GetGameResponseSchema: GenMessage<GetGameResponse>;
/**
 * @generated from message rapsheet.v1.ListEventsRequest
 */
export type ListEventsRequest = Message<"rapsheet.v1.ListEventsRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * The last version you have; it is not sent again. 0 begins with the first event.
     *
     * @generated from field: uint32 after_version = 2;
     */
    afterVersion: number;
    /**
     * @generated from field: bytes after_hash = 3;
     */
    afterHash: Uint8Array;
    /**
     * At most 1,000. 0 means 1,000.
     *
     * @generated from field: uint32 page_size = 4;
     */
    pageSize: number;
    /**
     * Lets an invited player read a private game while it is open. They can then record the server's
     * commitment to its seed before they send their own seed.
     *
     * @generated from field: string invite_code = 5;
     */
    inviteCode: string;
};
/**
 * Describes the message rapsheet.v1.ListEventsRequest.
 * Use `create(ListEventsRequestSchema)` to create a new message.
 */
export declare const ListEventsRequestSchema: GenMessage<ListEventsRequest>;
/**
 * @generated from message rapsheet.v1.ListEventsResponse
 */
export type ListEventsResponse = Message<"rapsheet.v1.ListEventsResponse"> & {
    /**
     * @generated from field: repeated rapsheet.v1.Event events = 1;
     */
    events: Event[];
    /**
     * The game's version. If the last event is below it, ask again after that event.
     *
     * @generated from field: uint32 version = 2;
     */
    version: number;
};
/**
 * Describes the message rapsheet.v1.ListEventsResponse.
 * Use `create(ListEventsResponseSchema)` to create a new message.
 */
export declare const ListEventsResponseSchema: GenMessage<ListEventsResponse>;
/**
 * @generated from message rapsheet.v1.WatchGameRequest
 */
export type WatchGameRequest = Message<"rapsheet.v1.WatchGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
    /**
     * The stream begins with the event after this one, so 0 gives every event.
     *
     * @generated from field: uint32 after_version = 2;
     */
    afterVersion: number;
    /**
     * @generated from field: bytes after_hash = 3;
     */
    afterHash: Uint8Array;
    /**
     * Send each event with its `view`, so that a client can animate a command without the rules.
     *
     * @generated from field: bool include_views = 4;
     */
    includeViews: boolean;
    /**
     * Fill in `away_seats`, and send a message without events whenever they change.
     *
     * @generated from field: bool include_presence = 5;
     */
    includePresence: boolean;
};
/**
 * Describes the message rapsheet.v1.WatchGameRequest.
 * Use `create(WatchGameRequestSchema)` to create a new message.
 */
export declare const WatchGameRequestSchema: GenMessage<WatchGameRequest>;
/**
 * @generated from message rapsheet.v1.WatchGameResponse
 */
export type WatchGameResponse = Message<"rapsheet.v1.WatchGameResponse"> & {
    /**
     * Whole commands. Empty in a heartbeat, and in a first message that has nothing to catch up on.
     *
     * @generated from field: repeated rapsheet.v1.Event events = 1;
     */
    events: Event[];
    /**
     * The game after those events. Always present.
     *
     * @generated from field: rapsheet.v1.Game game = 2;
     */
    game?: Game | undefined;
};
/**
 * Describes the message rapsheet.v1.WatchGameResponse.
 * Use `create(WatchGameResponseSchema)` to create a new message.
 */
export declare const WatchGameResponseSchema: GenMessage<WatchGameResponse>;
/**
 * @generated from message rapsheet.v1.PlayRequest
 */
export type PlayRequest = Message<"rapsheet.v1.PlayRequest"> & {
    /**
     * @generated from oneof rapsheet.v1.PlayRequest.request
     */
    request: {
        /**
         * The first message, and only the first.
         *
         * @generated from field: rapsheet.v1.WatchGameRequest watch = 1;
         */
        value: WatchGameRequest;
        case: "watch";
    } | {
        /**
         * A move in that game; its `game_id` may be left out. Moves are answered in order.
         *
         * @generated from field: rapsheet.v1.SubmitMoveRequest move = 2;
         */
        value: SubmitMoveRequest;
        case: "move";
    } | {
        case: undefined;
        value?: undefined;
    };
};
/**
 * Describes the message rapsheet.v1.PlayRequest.
 * Use `create(PlayRequestSchema)` to create a new message.
 */
export declare const PlayRequestSchema: GenMessage<PlayRequest>;
/**
 * @generated from message rapsheet.v1.PlayResponse
 */
export type PlayResponse = Message<"rapsheet.v1.PlayResponse"> & {
    /**
     * As in WatchGameResponse. The events of an accepted move come with its answer, or before it.
     *
     * @generated from field: repeated rapsheet.v1.Event events = 1;
     */
    events: Event[];
    /**
     * @generated from field: rapsheet.v1.Game game = 2;
     */
    game?: Game | undefined;
    /**
     * Present if this message answers a move.
     *
     * @generated from field: rapsheet.v1.Answer answer = 3;
     */
    answer?: Answer | undefined;
};
/**
 * Describes the message rapsheet.v1.PlayResponse.
 * Use `create(PlayResponseSchema)` to create a new message.
 */
export declare const PlayResponseSchema: GenMessage<PlayResponse>;
/**
 * @generated from message rapsheet.v1.Answer
 */
export type Answer = Message<"rapsheet.v1.Answer"> & {
    /**
     * @generated from field: string command_id = 1;
     */
    commandId: string;
    /**
     * Present if the move was refused. The stream goes on.
     *
     * @generated from field: rapsheet.v1.Refusal refusal = 2;
     */
    refusal?: Refusal | undefined;
    /**
     * The version of an accepted move's last event.
     *
     * @generated from field: uint32 version = 3;
     */
    version: number;
    /**
     * @generated from field: string freshness_token = 4;
     */
    freshnessToken: string;
};
/**
 * Describes the message rapsheet.v1.Answer.
 * Use `create(AnswerSchema)` to create a new message.
 */
export declare const AnswerSchema: GenMessage<Answer>;
/**
 * What SubmitMove would have failed with.
 *
 * @generated from message rapsheet.v1.Refusal
 */
export type Refusal = Message<"rapsheet.v1.Refusal"> & {
    /**
     * A gRPC status code.
     *
     * @generated from field: uint32 code = 1;
     */
    code: number;
    /**
     * @generated from field: string reason = 2;
     */
    reason: string;
    /**
     * @generated from field: string message = 3;
     */
    message: string;
    /**
     * @generated from field: map<string, string> metadata = 4;
     */
    metadata: {
        [key: string]: string;
    };
};
/**
 * Describes the message rapsheet.v1.Refusal.
 * Use `create(RefusalSchema)` to create a new message.
 */
export declare const RefusalSchema: GenMessage<Refusal>;
/**
 * @generated from message rapsheet.v1.ExportGameRequest
 */
export type ExportGameRequest = Message<"rapsheet.v1.ExportGameRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.ExportGameRequest.
 * Use `create(ExportGameRequestSchema)` to create a new message.
 */
export declare const ExportGameRequestSchema: GenMessage<ExportGameRequest>;
/**
 * @generated from message rapsheet.v1.ExportGameResponse
 */
export type ExportGameResponse = Message<"rapsheet.v1.ExportGameResponse"> & {
    /**
     * Write each to the file, followed by a line feed.
     *
     * @generated from field: repeated string lines = 1;
     */
    lines: string[];
};
/**
 * Describes the message rapsheet.v1.ExportGameResponse.
 * Use `create(ExportGameResponseSchema)` to create a new message.
 */
export declare const ExportGameResponseSchema: GenMessage<ExportGameResponse>;
/**
 * @generated from message rapsheet.v1.GetAnalysisRequest
 */
export type GetAnalysisRequest = Message<"rapsheet.v1.GetAnalysisRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.GetAnalysisRequest.
 * Use `create(GetAnalysisRequestSchema)` to create a new message.
 */
export declare const GetAnalysisRequestSchema: GenMessage<GetAnalysisRequest>;
/**
 * @generated from message rapsheet.v1.GetAnalysisResponse
 */
export type GetAnalysisResponse = Message<"rapsheet.v1.GetAnalysisResponse"> & {
    /**
     * @generated from field: rapsheet.v1.Analysis analysis = 1;
     */
    analysis?: Analysis | undefined;
};
/**
 * Describes the message rapsheet.v1.GetAnalysisResponse.
 * Use `create(GetAnalysisResponseSchema)` to create a new message.
 */
export declare const GetAnalysisResponseSchema: GenMessage<GetAnalysisResponse>;
/**
 * @generated from message rapsheet.v1.GetReceiptRequest
 */
export type GetReceiptRequest = Message<"rapsheet.v1.GetReceiptRequest"> & {
    /**
     * @generated from field: string game_id = 1;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.GetReceiptRequest.
 * Use `create(GetReceiptRequestSchema)` to create a new message.
 */
export declare const GetReceiptRequestSchema: GenMessage<GetReceiptRequest>;
/**
 * @generated from message rapsheet.v1.GetReceiptResponse
 */
export type GetReceiptResponse = Message<"rapsheet.v1.GetReceiptResponse"> & {
    /**
     * The seal as a line of JSON, the same as an export's last. Save it for `rapsheet verify --receipt`.
     *
     * @generated from field: string receipt = 1;
     */
    receipt: string;
    /**
     * The rest repeats that line.
     *
     * @generated from field: string game_id = 2;
     */
    gameId: string;
    /**
     * @generated from field: uint32 version = 3;
     */
    version: number;
    /**
     * @generated from field: bytes head_hash = 4;
     */
    headHash: Uint8Array;
    /**
     * @generated from field: bytes public_key = 5;
     */
    publicKey: Uint8Array;
    /**
     * @generated from field: bytes signature = 6;
     */
    signature: Uint8Array;
    /**
     * @generated from field: string key_id = 7;
     */
    keyId: string;
};
/**
 * Describes the message rapsheet.v1.GetReceiptResponse.
 * Use `create(GetReceiptResponseSchema)` to create a new message.
 */
export declare const GetReceiptResponseSchema: GenMessage<GetReceiptResponse>;
/**
 * @generated from message rapsheet.v1.DescribeGameTypeRequest
 */
export type DescribeGameTypeRequest = Message<"rapsheet.v1.DescribeGameTypeRequest"> & {
    /**
     * May be left out if `game_id` is given.
     *
     * @generated from field: string game_type = 1;
     */
    gameType: string;
    /**
     * Which content to return. Empty means the default.
     *
     * @generated from field: string content = 2;
     */
    content: string;
    /**
     * Return the rules version, options and content that this game was created with instead.
     *
     * @generated from field: string game_id = 3;
     */
    gameId: string;
};
/**
 * Describes the message rapsheet.v1.DescribeGameTypeRequest.
 * Use `create(DescribeGameTypeRequestSchema)` to create a new message.
 */
export declare const DescribeGameTypeRequestSchema: GenMessage<DescribeGameTypeRequest>;
/**
 * @generated from message rapsheet.v1.DescribeGameTypeResponse
 */
export type DescribeGameTypeResponse = Message<"rapsheet.v1.DescribeGameTypeResponse"> & {
    /**
     * @generated from field: string game_type = 1;
     */
    gameType: string;
    /**
     * @generated from field: string title = 2;
     */
    title: string;
    /**
     * @generated from field: uint32 rules_version = 3;
     */
    rulesVersion: number;
    /**
     * @generated from field: uint32 min_seats = 4;
     */
    minSeats: number;
    /**
     * @generated from field: uint32 max_seats = 5;
     */
    maxSeats: number;
    /**
     * @generated from field: repeated string bots = 6;
     */
    bots: string[];
    /**
     * The default options.
     *
     * @generated from field: google.protobuf.Any options = 7;
     */
    options?: Any | undefined;
    /**
     * The board, cards or tiles.
     *
     * @generated from field: google.protobuf.Any content = 8;
     */
    content?: Any | undefined;
    /**
     * What CreateGame accepts as `content`; the first is the default.
     *
     * @generated from field: repeated string content_names = 9;
     */
    contentNames: string[];
    /**
     * The solo campaign, in the order in which it unlocks.
     *
     * @generated from field: repeated rapsheet.v1.Scenario scenarios = 10;
     */
    scenarios: Scenario[];
    /**
     * A serialised google.protobuf.FileDescriptorSet: every message that this game type puts in an
     * Any, the shared table events included, with all that they import.
     *
     * @generated from field: bytes descriptors = 11;
     */
    descriptors: Uint8Array;
    /**
     * The path, on the HTTP port, of the ES module that draws this version of the game. Empty if it
     * has none. Behind a proxy that adds a prefix, add that too.
     *
     * @generated from field: string table_url = 12;
     */
    tableUrl: string;
    /**
     * The same for the module that presents the game in a lobby.
     *
     * @generated from field: string box_url = 13;
     */
    boxUrl: string;
};
/**
 * Describes the message rapsheet.v1.DescribeGameTypeResponse.
 * Use `create(DescribeGameTypeResponseSchema)` to create a new message.
 */
export declare const DescribeGameTypeResponseSchema: GenMessage<DescribeGameTypeResponse>;
/**
 * @generated from message rapsheet.v1.GetServerInfoRequest
 */
export type GetServerInfoRequest = Message<"rapsheet.v1.GetServerInfoRequest"> & {};
/**
 * Describes the message rapsheet.v1.GetServerInfoRequest.
 * Use `create(GetServerInfoRequestSchema)` to create a new message.
 */
export declare const GetServerInfoRequestSchema: GenMessage<GetServerInfoRequest>;
/**
 * @generated from message rapsheet.v1.GetServerInfoResponse
 */
export type GetServerInfoResponse = Message<"rapsheet.v1.GetServerInfoResponse"> & {
    /**
     * @generated from field: string version = 1;
     */
    version: string;
    /**
     * The game types that can be started here.
     *
     * @generated from field: repeated string game_types = 2;
     */
    gameTypes: string[];
    /**
     * Every key that has ever sealed an export here.
     *
     * @generated from field: repeated rapsheet.v1.SealKey seal_keys = 3;
     */
    sealKeys: SealKey[];
    /**
     * Whether CreatePlayer is switched on.
     *
     * @generated from field: bool guests = 4;
     */
    guests: boolean;
    /**
     * Whether reading a public game needs a token.
     *
     * @generated from field: bool reads_need_token = 5;
     */
    readsNeedToken: boolean;
    /**
     * Now, by the clock that deadlines and events go by. Count down by it, not by the device's own.
     *
     * @generated from field: google.protobuf.Timestamp time = 6;
     */
    time?: Timestamp | undefined;
    /**
     * Whether CreateGame and Rematch are switched off, so that every game is arranged by an admin.
     *
     * @generated from field: bool player_tables_disabled = 7;
     */
    playerTablesDisabled: boolean;
    /**
     * Installed, but left out of `serve --games`. Their games can be read and finished, and no more
     * can be started.
     *
     * @generated from field: repeated string disabled_game_types = 8;
     */
    disabledGameTypes: string[];
    /**
     * The OpenID Connect issuer and client id with which the web table signs in. Empty if it does not.
     *
     * @generated from field: string issuer = 20;
     */
    issuer: string;
    /**
     * @generated from field: string issuer_client_id = 21;
     */
    issuerClientId: string;
};
/**
 * Describes the message rapsheet.v1.GetServerInfoResponse.
 * Use `create(GetServerInfoResponseSchema)` to create a new message.
 */
export declare const GetServerInfoResponseSchema: GenMessage<GetServerInfoResponse>;
/**
 * @generated from message rapsheet.v1.SealKey
 */
export type SealKey = Message<"rapsheet.v1.SealKey"> & {
    /**
     * @generated from field: string key_id = 1;
     */
    keyId: string;
    /**
     * Ed25519, 32 bytes.
     *
     * @generated from field: bytes public_key = 2;
     */
    publicKey: Uint8Array;
    /**
     * Whether this server seals with it now.
     *
     * @generated from field: bool current = 3;
     */
    current: boolean;
};
/**
 * Describes the message rapsheet.v1.SealKey.
 * Use `create(SealKeySchema)` to create a new message.
 */
export declare const SealKeySchema: GenMessage<SealKey>;
/**
 * Creates, plays and reads games of every type.
 *
 * Every write carries a `command_id` of the caller's making, unique for that caller and game. If
 * the outcome is unknown (UNAVAILABLE, DEADLINE_EXCEEDED, CANCELLED), send the same request again:
 * an accepted command adds nothing, and gets its original answer. A write's `freshness_token` makes
 * a query wait until it reflects that write.
 *
 * A refusal stores nothing; branch on the reason in its google.rpc.ErrorInfo detail. Wherever a
 * request names a version it may name that event's hash too; if the server's history differs, the
 * reason is HISTORY_DIVERGED.
 *
 * @generated from service rapsheet.v1.GameService
 */
export declare const GameService: GenService<{
    /**
     * The caller becomes the host, and is not yet seated.
     *
     * @generated from rpc rapsheet.v1.GameService.CreateGame
     */
    createGame: {
        methodKind: "unary";
        input: typeof CreateGameRequestSchema;
        output: typeof CreateGameResponseSchema;
    };
    /**
     * Quick match. The stream stays open while the caller seeks, and closing it withdraws. It ends
     * with a game in which the caller's seat is reserved: take it with JoinGame at once. A player has
     * one seek, so a newer one ends this with SEEK_REPLACED. Those who keep failing to turn up are
     * refused with KEPT_OUT, whose metadata `until` is an RFC 3339 time.
     *
     * @generated from rpc rapsheet.v1.GameService.FindGame
     */
    findGame: {
        methodKind: "server_streaming";
        input: typeof FindGameRequestSchema;
        output: typeof FindGameResponseSchema;
    };
    /**
     * Takes the caller's reserved seat, or the lowest free one. Filling the table starts the game.
     *
     * @generated from rpc rapsheet.v1.GameService.JoinGame
     */
    joinGame: {
        methodKind: "unary";
        input: typeof JoinGameRequestSchema;
        output: typeof JoinGameResponseSchema;
    };
    /**
     * Gives up a seat before the start. In a rematch, that ends the offer.
     *
     * @generated from rpc rapsheet.v1.GameService.LeaveGame
     */
    leaveGame: {
        methodKind: "unary";
        input: typeof LeaveGameRequestSchema;
        output: typeof LeaveGameResponseSchema;
    };
    /**
     * Turns down the seat that is reserved for the caller. The game ends as `cancelled`.
     *
     * @generated from rpc rapsheet.v1.GameService.DeclineSeat
     */
    declineSeat: {
        methodKind: "unary";
        input: typeof DeclineSeatRequestSchema;
        output: typeof DeclineSeatResponseSchema;
    };
    /**
     * The host fills the lowest free seat with a bot.
     *
     * @generated from rpc rapsheet.v1.GameService.AddBot
     */
    addBot: {
        methodKind: "unary";
        input: typeof AddBotRequestSchema;
        output: typeof AddBotResponseSchema;
    };
    /**
     * The host frees a bot's seat before the start.
     *
     * @generated from rpc rapsheet.v1.GameService.RemoveBot
     */
    removeBot: {
        methodKind: "unary";
        input: typeof RemoveBotRequestSchema;
        output: typeof RemoveBotResponseSchema;
    };
    /**
     * The host removes a player before the start, who cannot join that table again. So may an admin
     * with the scope `moderate`; removing the host, or anyone from an arranged game, cancels it.
     *
     * @generated from rpc rapsheet.v1.GameService.KickPlayer
     */
    kickPlayer: {
        methodKind: "unary";
        input: typeof KickPlayerRequestSchema;
        output: typeof KickPlayerResponseSchema;
    };
    /**
     * The host starts with the seats that are taken.
     *
     * @generated from rpc rapsheet.v1.GameService.StartGame
     */
    startGame: {
        methodKind: "unary";
        input: typeof StartGameRequestSchema;
        output: typeof StartGameResponseSchema;
    };
    /**
     * The host calls the game off before the start.
     *
     * @generated from rpc rapsheet.v1.GameService.CancelGame
     */
    cancelGame: {
        methodKind: "unary";
        input: typeof CancelGameRequestSchema;
        output: typeof CancelGameResponseSchema;
    };
    /**
     * @generated from rpc rapsheet.v1.GameService.SubmitMove
     */
    submitMove: {
        methodKind: "unary";
        input: typeof SubmitMoveRequestSchema;
        output: typeof SubmitMoveResponseSchema;
    };
    /**
     * Leaves a running game, in turn or out of it.
     *
     * @generated from rpc rapsheet.v1.GameService.Resign
     */
    resign: {
        methodKind: "unary";
        input: typeof ResignRequestSchema;
        output: typeof ResignResponseSchema;
    };
    /**
     * Has a bot play for the caller, who keeps the seat. It makes the game casual.
     *
     * @generated from rpc rapsheet.v1.GameService.SetAutopilot
     */
    setAutopilot: {
        methodKind: "unary";
        input: typeof SetAutopilotRequestSchema;
        output: typeof SetAutopilotResponseSchema;
    };
    /**
     * Asks to return to the caller's last decision. Every other player must agree, unless no draw,
     * secret or rival's move has followed it. A takeback makes the game casual.
     *
     * @generated from rpc rapsheet.v1.GameService.RequestTakeback
     */
    requestTakeback: {
        methodKind: "unary";
        input: typeof RequestTakebackRequestSchema;
        output: typeof RequestTakebackResponseSchema;
    };
    /**
     * @generated from rpc rapsheet.v1.GameService.AnswerTakeback
     */
    answerTakeback: {
        methodKind: "unary";
        input: typeof AnswerTakebackRequestSchema;
        output: typeof AnswerTakebackResponseSchema;
    };
    /**
     * Proposes a draw, an abort or a pause, to which every other player must agree. Bots agree to a
     * pause only. An abort needs no consent while the game shows `can_abort`. To propose the draw or
     * abort that awaits your answer is to accept it.
     *
     * @generated from rpc rapsheet.v1.GameService.Propose
     */
    propose: {
        methodKind: "unary";
        input: typeof ProposeRequestSchema;
        output: typeof ProposeResponseSchema;
    };
    /**
     * @generated from rpc rapsheet.v1.GameService.AnswerProposal
     */
    answerProposal: {
        methodKind: "unary";
        input: typeof AnswerProposalRequestSchema;
        output: typeof AnswerProposalResponseSchema;
    };
    /**
     * Says that the caller is ready to play on. A pause ends early once every player is.
     *
     * @generated from rpc rapsheet.v1.GameService.Resume
     */
    resume: {
        methodKind: "unary";
        input: typeof ResumeRequestSchema;
        output: typeof ResumeResponseSchema;
    };
    /**
     * Adds to the clock of another player, and needs nobody's consent.
     *
     * @generated from rpc rapsheet.v1.GameService.GiveTime
     */
    giveTime: {
        methodKind: "unary";
        input: typeof GiveTimeRequestSchema;
        output: typeof GiveTimeResponseSchema;
    };
    /**
     * Gives every player of a finished game the same new one, with the same terms but no labels.
     * Its seats are reserved, each moved on by one: take yours with JoinGame. After an offer has ended
     * without a start, it makes another.
     *
     * @generated from rpc rapsheet.v1.GameService.Rematch
     */
    rematch: {
        methodKind: "unary";
        input: typeof RematchRequestSchema;
        output: typeof RematchResponseSchema;
    };
    /**
     * @generated from rpc rapsheet.v1.GameService.GetGame
     */
    getGame: {
        methodKind: "unary";
        input: typeof GetGameRequestSchema;
        output: typeof GetGameResponseSchema;
    };
    /**
     * @generated from rpc rapsheet.v1.GameService.ListEvents
     */
    listEvents: {
        methodKind: "unary";
        input: typeof ListEventsRequestSchema;
        output: typeof ListEventsResponseSchema;
    };
    /**
     * Each version once and in order. The first message comes at once; the stream ends after the
     * game's last event. If it breaks, call again with the last version that you handled.
     *
     * @generated from rpc rapsheet.v1.GameService.WatchGame
     */
    watchGame: {
        methodKind: "server_streaming";
        input: typeof WatchGameRequestSchema;
        output: typeof WatchGameResponseSchema;
    };
    /**
     * WatchGame and SubmitMove on one stream: the cheapest way to play.
     *
     * @generated from rpc rapsheet.v1.GameService.Play
     */
    play: {
        methodKind: "bidi_streaming";
        input: typeof PlayRequestSchema;
        output: typeof PlayResponseSchema;
    };
    /**
     * The game as a sealed JSON Lines file that `rapsheet verify` checks offline.
     *
     * @generated from rpc rapsheet.v1.GameService.ExportGame
     */
    exportGame: {
        methodKind: "server_streaming";
        input: typeof ExportGameRequestSchema;
        output: typeof ExportGameResponseSchema;
    };
    /**
     * The seal of the game as it stands: a receipt that convinces a third party.
     *
     * @generated from rpc rapsheet.v1.GameService.GetReceipt
     */
    getReceipt: {
        methodKind: "unary";
        input: typeof GetReceiptRequestSchema;
        output: typeof GetReceiptResponseSchema;
    };
    /**
     * What luck and skill each did in a finished game. The first call for a game may take seconds,
     * and counts against the caller's share of analysis; later ones are answered from a cache.
     *
     * @generated from rpc rapsheet.v1.GameService.GetAnalysis
     */
    getAnalysis: {
        methodKind: "unary";
        input: typeof GetAnalysisRequestSchema;
        output: typeof GetAnalysisResponseSchema;
    };
    /**
     * @generated from rpc rapsheet.v1.GameService.DescribeGameType
     */
    describeGameType: {
        methodKind: "unary";
        input: typeof DescribeGameTypeRequestSchema;
        output: typeof DescribeGameTypeResponseSchema;
    };
    /**
     * Needs no token.
     *
     * @generated from rpc rapsheet.v1.GameService.GetServerInfo
     */
    getServerInfo: {
        methodKind: "unary";
        input: typeof GetServerInfoRequestSchema;
        output: typeof GetServerInfoResponseSchema;
    };
}>;
