export { toHex } from "./bytes.js";
export { Cheating, Unreadable } from "./errors.js";
export { type VerifiedExport, type VerifyOptions, verifyExport } from "./export.js";
export type { PublicKey } from "./keys.js";
export { type FinishedGame, type VerifiedProof, verifyProof } from "./ledger.js";
export { type Receipt, type Seal, type Trust, verifyReceipt } from "./seal.js";
export { type CheckedDraw, Witness } from "./witness.js";
