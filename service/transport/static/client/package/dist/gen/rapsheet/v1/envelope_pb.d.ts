import type { GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Any } from "@bufbuild/protobuf/wkt";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/v1/envelope.proto.
 */
export declare const file_rapsheet_v1_envelope: GenFile;
/**
 * The public part of an event. It is serialised once; those bytes are stored, hashed and exported.
 *
 * @generated from message rapsheet.v1.Envelope
 */
export type Envelope = Message<"rapsheet.v1.Envelope"> & {
    /**
     * The event's place in its game, counted from 1.
     *
     * @generated from field: uint32 version = 1;
     */
    version: number;
    /**
     * When the server accepted the command. It never runs backwards within a game.
     *
     * @generated from field: uint64 unix_millis = 2;
     */
    unixMillis: bigint;
    /**
     * The player whose command caused the event. Empty for the server: bots, timers and operators.
     *
     * @generated from field: string actor = 3;
     */
    actor: string;
    /**
     * What happened, without any hidden fields.
     *
     * @generated from field: google.protobuf.Any payload = 4;
     */
    payload?: Any | undefined;
    /**
     * Set on the last event of a command. A command's events are stored all or not at all.
     *
     * @generated from field: bool ends_command = 5;
     */
    endsCommand: boolean;
    /**
     * On a command's first event: the move or table command that was accepted. Absent on the first
     * event of a hosted game without TermsSet, and when the move is a secret (see HiddenFields).
     *
     * @generated from field: google.protobuf.Any command = 6;
     */
    command?: Any | undefined;
    /**
     * The public draw whose outcome this event holds, if any.
     *
     * @generated from field: rapsheet.v1.Draw draw = 7;
     */
    draw?: Draw | undefined;
    /**
     * How many hidden draws went into this event.
     *
     * @generated from field: uint32 hidden_draws = 8;
     */
    hiddenDraws: number;
    /**
     * Who may see each of the event's hidden parts, in their order.
     *
     * @generated from field: repeated rapsheet.v1.Audience audiences = 9;
     */
    audiences: Audience[];
};
/**
 * Describes the message rapsheet.v1.Envelope.
 * Use `create(EnvelopeSchema)` to create a new message.
 */
export declare const EnvelopeSchema: GenMessage<Envelope>;
/**
 * One use of public chance: a throw of one or more dice, or a card turned up.
 *
 * @generated from message rapsheet.v1.Draw
 */
export type Draw = Message<"rapsheet.v1.Draw"> & {
    /**
     * Public draws are counted from 0 in each game.
     *
     * @generated from field: uint32 number = 1;
     */
    number: number;
    /**
     * Opens the commitment made by the previous draw, or by GameCreated.
     *
     * @generated from field: bytes nonce = 2;
     */
    nonce: Uint8Array;
    /**
     * Commits to the next draw's nonce.
     *
     * @generated from field: bytes next_commitment = 3;
     */
    nextCommitment: Uint8Array;
    /**
     * How many possibilities each outcome had: 6 for a die.
     *
     * @generated from field: repeated uint32 bounds = 4;
     */
    bounds: number[];
    /**
     * Each is at least 0, and below its bound. A payload field named `rolled` holds these plus one.
     *
     * @generated from field: repeated uint32 outcomes = 5;
     */
    outcomes: number[];
};
/**
 * Describes the message rapsheet.v1.Draw.
 * Use `create(DrawSchema)` to create a new message.
 */
export declare const DrawSchema: GenMessage<Draw>;
/**
 * @generated from message rapsheet.v1.Audience
 */
export type Audience = Message<"rapsheet.v1.Audience"> & {
    /**
     * Empty means nobody until the game ends.
     *
     * @generated from field: repeated uint32 seats = 1;
     */
    seats: number[];
};
/**
 * Describes the message rapsheet.v1.Audience.
 * Use `create(AudienceSchema)` to create a new message.
 */
export declare const AudienceSchema: GenMessage<Audience>;
/**
 * @generated from message rapsheet.v1.HiddenPart
 */
export type HiddenPart = Message<"rapsheet.v1.HiddenPart"> & {
    /**
     * Always present, so that every reader can check the event's hash.
     *
     * @generated from field: bytes digest = 1;
     */
    digest: Uint8Array;
    /**
     * Serialised HiddenFields. Empty if the reader may not see this part yet.
     *
     * @generated from field: bytes data = 2;
     */
    data: Uint8Array;
};
/**
 * Describes the message rapsheet.v1.HiddenPart.
 * Use `create(HiddenPartSchema)` to create a new message.
 */
export declare const HiddenPartSchema: GenMessage<HiddenPart>;
/**
 * @generated from message rapsheet.v1.HiddenFields
 */
export type HiddenFields = Message<"rapsheet.v1.HiddenFields"> & {
    /**
     * Keeps the digest from giving the fields away.
     *
     * @generated from field: bytes salt = 1;
     */
    salt: Uint8Array;
    /**
     * A serialised message of the payload's type, to be merged into the payload.
     *
     * @generated from field: bytes payload = 2;
     */
    payload: Uint8Array;
    /**
     * The move, if its first event has hidden parts. It is in the first of those parts.
     *
     * @generated from field: google.protobuf.Any command = 3;
     */
    command?: Any | undefined;
};
/**
 * Describes the message rapsheet.v1.HiddenFields.
 * Use `create(HiddenFieldsSchema)` to create a new message.
 */
export declare const HiddenFieldsSchema: GenMessage<HiddenFields>;
