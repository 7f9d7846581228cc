import { Code } from "@connectrpc/connect";
/** A call that was turned down, or got no answer. The message says what to do about it. */
export declare class Refusal extends Error {
    readonly code: Code;
    /** Stable, such as `ILLEGAL_MOVE`. `NO_ANSWER` means that no server was reached. */
    readonly reason: string;
    readonly metadata: Readonly<Record<string, string>>;
    readonly name = "Refusal";
    constructor(code: Code, 
    /** Stable, such as `ILLEGAL_MOVE`. `NO_ANSWER` means that no server was reached. */
    reason: string, message: string, metadata?: Readonly<Record<string, string>>, options?: ErrorOptions);
}
/** Whether only this token is over, so that a newer one of the same player would do. */
export declare const endsToken: ({ reason }: Refusal) => boolean;
/** The refusal that a transport's error stands for. An interceptor sees the raw error. */
export declare function asRefusal(cause: unknown): Refusal;
export declare function noAnswer(why: string, options?: ErrorOptions): Refusal;
