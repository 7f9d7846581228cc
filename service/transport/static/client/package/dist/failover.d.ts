import { type Transport } from "@connectrpc/connect";
/** Sends each call over one of the transports, and moves to the next when a server is away. */
export declare function withFailover(transports: readonly Transport[]): Transport;
