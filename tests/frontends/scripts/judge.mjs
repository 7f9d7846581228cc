// Prints the verdict on each case in a JSON file. test_typescript_audit.py runs this.
import { readFileSync } from "node:fs";
import { createFileRegistry, fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { EventSchema, registry } from "@rapsheet/client";
import * as audit from "@rapsheet/client/audit";

// As on a page that is served over plain HTTP.
Object.defineProperty(globalThis.crypto, "subtle", { value: undefined });

const bytes = (hex) => new Uint8Array(Buffer.from(hex, "hex"));

const judges = {
  export({ text, file, keys = [], receipts = [], descriptors }) {
    if (descriptors) {
      const files = fromBinary(FileDescriptorSetSchema, bytes(descriptors));
      for (const type of createFileRegistry(files)) registry.add(type);
    }
    const { finished, headHash, witness } = audit.verifyExport(text ?? bytes(file), {
      publicKeys: keys.map(bytes),
      receipts: receipts.map(([version, hash]) => ({ version, headHash: bytes(hash) })),
    });
    return [finished ? "holds" : "unfinished", audit.toHex(headHash), witness.draws.size];
  },

  events({ id, events, seed = "" }) {
    const witness = new audit.Witness(id, { clientSeed: bytes(seed) });
    for (const event of events) witness.see(fromBinary(EventSchema, bytes(event)));
    return ["holds", audit.toHex(witness.headHash), witness.draws.size];
  },

  receipt({ text, keys = [] }) {
    const seal = audit.verifyReceipt(text, { publicKeys: keys.map(bytes) });
    return ["holds", seal.gameId, seal.version, audit.toHex(seal.headHash)];
  },

  proof({ text, game, keys }) {
    const ended = { ...game, headHash: bytes(game.headHash) };
    const publicKeys = keys.map((key) => (key.includes("+") ? key : bytes(key)));
    const { index, size } = audit.verifyProof(text, ended, { publicKeys });
    return ["holds", index, size];
  },
};

function judge({ kind, ...fields }) {
  try {
    return judges[kind](fields);
  } catch (error) {
    if (error instanceof audit.Cheating) return ["fails", error.version ?? null, error.what];
    if (error instanceof audit.Unreadable) return ["unreadable"];
    throw error;
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(process.argv[2], "utf8")).map(judge)));
