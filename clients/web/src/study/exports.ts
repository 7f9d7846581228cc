// Checks an export from the player's device, and compares it with the server's history. The file
// stays in the browser: the server is sent only the game's id, and its last version and hash.
import { Code } from "@rapsheet/client";
import { Cheating, Unreadable, type VerifiedExport, verifyExport } from "@rapsheet/client/audit";
import { api } from "../api.ts";
import { explain, hasCode, hasReason } from "../errors.ts";
import { t } from "../i18n/index.ts";

const MOST_MEBIBYTES = 64;
const TOO_LARGE = `it has more than ${MOST_MEBIBYTES} MiB`;

/** Why an export does not open. */
export interface Refused {
  title: string;
  text: string;
  /** The verifier's own words. */
  finding?: Cheating | Unreadable;
}

export async function checkExport(file: File): Promise<VerifiedExport | Refused> {
  let verified: VerifiedExport;
  try {
    verified = await verify(await unpacked(file));
  } catch (error) {
    return whyUnverified(error);
  }
  try {
    const { gameId, version: atVersion, headHash: atHash } = verified;
    await api.games.getGame({ gameId, atVersion, atHash });
    return verified;
  } catch (error) {
    return whyUnmatched(error);
  }
}

async function unpacked(file: File) {
  try {
    const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
    const gzipped = first === 0x1f && second === 0x8b;
    const stream = gzipped
      ? file.stream().pipeThrough(new DecompressionStream("gzip"))
      : file.stream();
    const [reader, chunks] = [stream.getReader(), [] as BlobPart[]];
    for (let size = 0; size <= MOST_MEBIBYTES * 2 ** 20; ) {
      const { done, value } = await reader.read();
      if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
      chunks.push(value);
      size += value.length;
    }
    await reader.cancel();
  } catch {
    throw new Unreadable("it cannot be read, or its gzip data is damaged");
  }
  throw new Unreadable(TOO_LARGE);
}

/** The page learns a game's messages from the server, so a first attempt may lack them. */
async function verify(bytes: Uint8Array) {
  try {
    return verifyExport(bytes);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
  const { gameTypes, disabledGameTypes } = await api.games.getServerInfo({});
  for (const gameType of [...gameTypes, ...disabledGameTypes]) {
    await api.describeGameType({ gameType });
  }
  return verifyExport(bytes);
}

function whyUnverified(error: unknown): Refused {
  if (error instanceof Cheating) {
    const text = t("It has been altered or cut off, or the server that wrote it has cheated.");
    return { title: t("This export does not hold"), text, finding: error };
  }
  const title = t("This file cannot be checked here");
  if (!(error instanceof Unreadable)) return { title, text: explain(error) };
  return { title, text: t("It is no export of a game that this server knows."), finding: error };
}

function whyUnmatched(error: unknown): Refused {
  const sound = t("The file's history, dice and signature hold.");
  if (hasReason(error, "HISTORY_DIVERGED")) {
    const text = t(
      "But this server tells the game differently, or lacks its last events. Keep the file: it is evidence, if this server has signed it.",
    );
    return { title: t("This server has another history"), text: `${sound} ${text}` };
  }
  if (hasCode(error, Code.NotFound)) {
    const text = t(
      "But the game is from another server, or it is private and you did not play in it. “rapsheet replay --html” shows it without a server.",
    );
    return { title: t("This server cannot show this game"), text: `${sound} ${text}` };
  }
  return { title: t("This server cannot show this game"), text: `${sound} ${explain(error)}` };
}
