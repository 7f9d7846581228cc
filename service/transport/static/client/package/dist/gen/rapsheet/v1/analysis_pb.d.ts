import type { GenEnum, GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { LegalMove, Result } from "./game_pb.js";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/v1/analysis.proto.
 */
export declare const file_rapsheet_v1_analysis: GenFile;
/**
 * It judges with all cards open, so a better move may rest on what the seat could not know.
 * Every number is a chance from 0 to 1, or a sum of changes to one: 0.05 is 5 points.
 *
 * @generated from message rapsheet.v1.Analysis
 */
export type Analysis = Message<"rapsheet.v1.Analysis"> & {
    /**
     * In seat order.
     *
     * @generated from field: repeated rapsheet.v1.SeatAnalysis seats = 1;
     */
    seats: SeatAnalysis[];
    /**
     * In order, from the game's start. Each holds until the next. The last is the result: 1 for each
     * winner and 0 for the others, so all 0 after a draw or a game that was called off.
     *
     * @generated from field: repeated rapsheet.v1.Chances chances = 2;
     */
    chances: Chances[];
    /**
     * In order. A move that was forced, taken back or made by a timeout is never marked.
     *
     * @generated from field: repeated rapsheet.v1.MarkedMove marked_moves = 3;
     */
    markedMoves: MarkedMove[];
    /**
     * @generated from field: rapsheet.v1.AnalysisMethod method = 4;
     */
    method: AnalysisMethod;
    /**
     * How far a move's loss is typically off. Read small differences with this in mind.
     *
     * @generated from field: double error = 5;
     */
    error: number;
    /**
     * @generated from field: rapsheet.v1.Result result = 6;
     */
    result?: Result | undefined;
};
/**
 * Describes the message rapsheet.v1.Analysis.
 * Use `create(AnalysisSchema)` to create a new message.
 */
export declare const AnalysisSchema: GenMessage<Analysis>;
/**
 * A seat's totals. They leave out whatever was taken back. In `luck` and `loss`, a game that nobody
 * wins counts as an equal share for each seat.
 *
 * @generated from message rapsheet.v1.SeatAnalysis
 */
export type SeatAnalysis = Message<"rapsheet.v1.SeatAnalysis"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * The kind of bot that held the seat at the end. Empty for a person.
     *
     * @generated from field: string bot = 2;
     */
    bot: string;
    /**
     * Over all draws, its rivals' too: its chance after the draw, less the mean over what could have
     * been drawn. Negative is unlucky.
     *
     * @generated from field: double luck = 3;
     */
    luck: number;
    /**
     * Over its decisions: the best move's chance, less the chosen one's. It may exceed 1.
     *
     * @generated from field: double loss = 4;
     */
    loss: number;
    /**
     * How often it chose among several moves.
     *
     * @generated from field: uint32 decisions = 5;
     */
    decisions: number;
    /**
     * The chance that it had when it resigned or was put out, plus what default moves cost it after
     * timeouts. It is no part of `loss`.
     *
     * @generated from field: double forfeited = 6;
     */
    forfeited: number;
};
/**
 * Describes the message rapsheet.v1.SeatAnalysis.
 * Use `create(SeatAnalysisSchema)` to create a new message.
 */
export declare const SeatAnalysisSchema: GenMessage<SeatAnalysis>;
/**
 * @generated from message rapsheet.v1.Chances
 */
export type Chances = Message<"rapsheet.v1.Chances"> & {
    /**
     * The event after which they hold.
     *
     * @generated from field: uint32 version = 1;
     */
    version: number;
    /**
     * Each seat's chance of winning, in seat order.
     *
     * @generated from field: repeated double win = 2;
     */
    win: number[];
};
/**
 * Describes the message rapsheet.v1.Chances.
 * Use `create(ChancesSchema)` to create a new message.
 */
export declare const ChancesSchema: GenMessage<Chances>;
/**
 * @generated from message rapsheet.v1.MarkedMove
 */
export type MarkedMove = Message<"rapsheet.v1.MarkedMove"> & {
    /**
     * The move's first event. The seat decided in the position one version earlier.
     *
     * @generated from field: uint32 version = 1;
     */
    version: number;
    /**
     * @generated from field: uint32 seat = 2;
     */
    seat: number;
    /**
     * @generated from field: rapsheet.v1.Grade grade = 3;
     */
    grade: Grade;
    /**
     * @generated from field: double loss = 4;
     */
    loss: number;
    /**
     * Both are described in the caller's language.
     *
     * @generated from field: rapsheet.v1.LegalMove played = 5;
     */
    played?: LegalMove | undefined;
    /**
     * @generated from field: rapsheet.v1.LegalMove better = 6;
     */
    better?: LegalMove | undefined;
};
/**
 * Describes the message rapsheet.v1.MarkedMove.
 * Use `create(MarkedMoveSchema)` to create a new message.
 */
export declare const MarkedMoveSchema: GenMessage<MarkedMove>;
/**
 * @generated from enum rapsheet.v1.AnalysisMethod
 */
export declare enum AnalysisMethod {
    /**
     * @generated from enum value: ANALYSIS_METHOD_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * The game's own estimate of the chances.
     *
     * @generated from enum value: ANALYSIS_METHOD_ESTIMATE = 1;
     */
    ESTIMATE = 1,
    /**
     * Random play from each position to the end, which is much rougher.
     *
     * @generated from enum value: ANALYSIS_METHOD_ROLLOUTS = 2;
     */
    ROLLOUTS = 2
}
/**
 * Describes the enum rapsheet.v1.AnalysisMethod.
 */
export declare const AnalysisMethodSchema: GenEnum<AnalysisMethod>;
/**
 * A move gets a grade only if its loss also exceeds the error of that loss.
 *
 * @generated from enum rapsheet.v1.Grade
 */
export declare enum Grade {
    /**
     * @generated from enum value: GRADE_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * A loss of 5 points or more.
     *
     * @generated from enum value: GRADE_INACCURACY = 1;
     */
    INACCURACY = 1,
    /**
     * 10 or more.
     *
     * @generated from enum value: GRADE_MISTAKE = 2;
     */
    MISTAKE = 2,
    /**
     * 15 or more.
     *
     * @generated from enum value: GRADE_BLUNDER = 3;
     */
    BLUNDER = 3
}
/**
 * Describes the enum rapsheet.v1.Grade.
 */
export declare const GradeSchema: GenEnum<Grade>;
