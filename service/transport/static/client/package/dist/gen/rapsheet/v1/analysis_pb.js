// What luck and skill each did in a finished game. docs/studying-games.md explains the method.
import { enumDesc, fileDesc, messageDesc } from "@bufbuild/protobuf/codegenv2";
import { file_rapsheet_v1_game } from "./game_pb.js";
/**
 * Describes the file rapsheet/v1/analysis.proto.
 */
export const file_rapsheet_v1_analysis = /*@__PURE__*/ fileDesc("ChpyYXBzaGVldC92MS9hbmFseXNpcy5wcm90bxILcmFwc2hlZXQudjEi6wEKCEFuYWx5c2lzEigKBXNlYXRzGAEgAygLMhkucmFwc2hlZXQudjEuU2VhdEFuYWx5c2lzEiUKB2NoYW5jZXMYAiADKAsyFC5yYXBzaGVldC52MS5DaGFuY2VzEi0KDG1hcmtlZF9tb3ZlcxgDIAMoCzIXLnJhcHNoZWV0LnYxLk1hcmtlZE1vdmUSKwoGbWV0aG9kGAQgASgOMhsucmFwc2hlZXQudjEuQW5hbHlzaXNNZXRob2QSDQoFZXJyb3IYBSABKAESIwoGcmVzdWx0GAYgASgLMhMucmFwc2hlZXQudjEuUmVzdWx0ImsKDFNlYXRBbmFseXNpcxIMCgRzZWF0GAEgASgNEgsKA2JvdBgCIAEoCRIMCgRsdWNrGAMgASgBEgwKBGxvc3MYBCABKAESEQoJZGVjaXNpb25zGAUgASgNEhEKCWZvcmZlaXRlZBgGIAEoASInCgdDaGFuY2VzEg8KB3ZlcnNpb24YASABKA0SCwoDd2luGAIgAygBIqwBCgpNYXJrZWRNb3ZlEg8KB3ZlcnNpb24YASABKA0SDAoEc2VhdBgCIAEoDRIhCgVncmFkZRgDIAEoDjISLnJhcHNoZWV0LnYxLkdyYWRlEgwKBGxvc3MYBCABKAESJgoGcGxheWVkGAUgASgLMhYucmFwc2hlZXQudjEuTGVnYWxNb3ZlEiYKBmJldHRlchgGIAEoCzIWLnJhcHNoZWV0LnYxLkxlZ2FsTW92ZSptCg5BbmFseXNpc01ldGhvZBIfChtBTkFMWVNJU19NRVRIT0RfVU5TUEVDSUZJRUQQABIcChhBTkFMWVNJU19NRVRIT0RfRVNUSU1BVEUQARIcChhBTkFMWVNJU19NRVRIT0RfUk9MTE9VVFMQAipaCgVHcmFkZRIVChFHUkFERV9VTlNQRUNJRklFRBAAEhQKEEdSQURFX0lOQUNDVVJBQ1kQARIRCg1HUkFERV9NSVNUQUtFEAISEQoNR1JBREVfQkxVTkRFUhADYgZwcm90bzM", [file_rapsheet_v1_game]);
/**
 * Describes the message rapsheet.v1.Analysis.
 * Use `create(AnalysisSchema)` to create a new message.
 */
export const AnalysisSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_analysis, 0);
/**
 * Describes the message rapsheet.v1.SeatAnalysis.
 * Use `create(SeatAnalysisSchema)` to create a new message.
 */
export const SeatAnalysisSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_analysis, 1);
/**
 * Describes the message rapsheet.v1.Chances.
 * Use `create(ChancesSchema)` to create a new message.
 */
export const ChancesSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_analysis, 2);
/**
 * Describes the message rapsheet.v1.MarkedMove.
 * Use `create(MarkedMoveSchema)` to create a new message.
 */
export const MarkedMoveSchema = /*@__PURE__*/ messageDesc(file_rapsheet_v1_analysis, 3);
/**
 * @generated from enum rapsheet.v1.AnalysisMethod
 */
export var AnalysisMethod;
(function (AnalysisMethod) {
    /**
     * @generated from enum value: ANALYSIS_METHOD_UNSPECIFIED = 0;
     */
    AnalysisMethod[AnalysisMethod["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * The game's own estimate of the chances.
     *
     * @generated from enum value: ANALYSIS_METHOD_ESTIMATE = 1;
     */
    AnalysisMethod[AnalysisMethod["ESTIMATE"] = 1] = "ESTIMATE";
    /**
     * Random play from each position to the end, which is much rougher.
     *
     * @generated from enum value: ANALYSIS_METHOD_ROLLOUTS = 2;
     */
    AnalysisMethod[AnalysisMethod["ROLLOUTS"] = 2] = "ROLLOUTS";
})(AnalysisMethod || (AnalysisMethod = {}));
/**
 * Describes the enum rapsheet.v1.AnalysisMethod.
 */
export const AnalysisMethodSchema = /*@__PURE__*/ enumDesc(file_rapsheet_v1_analysis, 0);
/**
 * A move gets a grade only if its loss also exceeds the error of that loss.
 *
 * @generated from enum rapsheet.v1.Grade
 */
export var Grade;
(function (Grade) {
    /**
     * @generated from enum value: GRADE_UNSPECIFIED = 0;
     */
    Grade[Grade["UNSPECIFIED"] = 0] = "UNSPECIFIED";
    /**
     * A loss of 5 points or more.
     *
     * @generated from enum value: GRADE_INACCURACY = 1;
     */
    Grade[Grade["INACCURACY"] = 1] = "INACCURACY";
    /**
     * 10 or more.
     *
     * @generated from enum value: GRADE_MISTAKE = 2;
     */
    Grade[Grade["MISTAKE"] = 2] = "MISTAKE";
    /**
     * 15 or more.
     *
     * @generated from enum value: GRADE_BLUNDER = 3;
     */
    Grade[Grade["BLUNDER"] = 3] = "BLUNDER";
})(Grade || (Grade = {}));
/**
 * Describes the enum rapsheet.v1.Grade.
 */
export const GradeSchema = /*@__PURE__*/ enumDesc(file_rapsheet_v1_analysis, 1);
