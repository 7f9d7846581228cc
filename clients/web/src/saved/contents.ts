// Reads the game from the page. clients/python/cli/page/contents.py writes it, and has the layout.
import { fromBinary } from "@bufbuild/protobuf";
import { BinaryReader, base64Decode } from "@bufbuild/protobuf/wire";
import {
  type Analysis,
  AnalysisSchema,
  addDescriptors,
  DescribeGameTypeResponseSchema,
  type Game,
  WatchGameResponseSchema,
} from "@rapsheet/client";
import { Cheating, verifyExport } from "@rapsheet/client/audit";
import { language, t } from "../i18n/index.ts";
import { GameCheck } from "../proof/check.ts";
import type { Recording } from "../study/recording.ts";
import { Table } from "../tables/table.ts";

/** What `rapsheet verify --json` says of the export, and what the page shows of it. */
export interface Facts {
  status: "holds" | "unfinished" | "unreadable" | "fails";
  failure: (Pick<Cheating, "what" | "expected" | "found"> & { version: number | null }) | null;
  origin_checked: boolean;
  /** The lines that `rapsheet verify` prints. */
  report: string[];
  languages: string[];
  /** Whose secrets it shows: everyone's, or else this seat's. */
  everything: boolean;
  seat: number | null;
  at: number | null;
}

export interface Contents {
  facts: Facts;
  check: GameCheck;
  /** Absent if not even the first event holds. */
  recording?: Recording;
  analysis?: Analysis;
}

/** The browser checks the events and the export again, and asks no server. */
class SavedCheck extends GameCheck {
  override async checkEnding() {
    if (!this.files.export) return;
    try {
      this.note({ sealed: verifyExport(this.files.export, { receipts: [this.witness] }) });
    } catch (error) {
      if (error instanceof Cheating) this.note({ failure: error });
    }
  }

  /** Adds what the command found, which knew the rules too. */
  adopt({ failure }: Facts) {
    if (!failure) return;
    const { version, what, expected, found } = failure;
    this.note({ failure: new Cheating(version ?? undefined, what, expected, found) });
  }
}

export async function readContents(signal: AbortSignal): Promise<Contents> {
  const [factsPart, exportPart, ...parts] = await readParts();
  const facts: Facts = JSON.parse(new TextDecoder().decode(factsPart));
  const check = new SavedCheck(signal);
  check.files.export = new TextDecoder().decode(exportPart);
  const [count, own] = [facts.languages.length, Math.max(0, facts.languages.indexOf(language))];
  const [typePart, analysisPart] = parts.slice(2 * own);
  const updates = parts
    .slice(2 * count)
    .filter((_, index) => index % count === own)
    .map((part) => fromBinary(WatchGameResponseSchema, part));
  const games = updates.flatMap(({ game }) => (game ? withNames(game) : []));
  const [game, events] = [games.at(-1), updates.flatMap((update) => update.events)];
  if (!game || !typePart) {
    check.adopt(facts);
    return { facts, check };
  }

  const type = fromBinary(DescribeGameTypeResponseSchema, typePart);
  addDescriptors(type.descriptors);
  check.load({ game, events });
  check.adopt(facts);
  const recording: Recording = {
    game,
    events,
    check,
    table: await Table.load(type, signal),
    opensAt: facts.at ?? undefined,
    gameAt: async (version) => games[version - 1],
    addressOf: (version) => `#at=${version}`,
  };
  const analysis = analysisPart?.length ? fromBinary(AnalysisSchema, analysisPart) : undefined;
  return { facts, check, recording, analysis };
}

async function readParts() {
  const packed = base64Decode(document.getElementById("contents")?.textContent ?? "");
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const reader = new BinaryReader(new Uint8Array(await new Response(stream).arrayBuffer()));
  const parts: Uint8Array[] = [];
  while (reader.pos < reader.len) {
    reader.tag();
    parts.push(reader.bytes());
  }
  return parts;
}

/** An export has no names, and a seat without one would pass for a deleted player's. */
function withNames(game: Game) {
  for (const seat of game.seats) if (seat.playerId) seat.displayName = t("Player");
  return game;
}
