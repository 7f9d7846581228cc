export { toHex } from "./bytes.js";
export { Cheating, Unreadable } from "./errors.js";
export { verifyExport } from "./export.js";
export { verifyProof } from "./ledger.js";
export { verifyReceipt } from "./seal.js";
export { Witness } from "./witness.js";
