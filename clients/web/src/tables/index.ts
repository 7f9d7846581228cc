import { chase } from "./chase/index.ts";
import { duel } from "./duel/index.ts";
import { plain } from "./plain/index.tsx";
import type { Table } from "./table.ts";

const TABLES = new Map([
  ["chase", chase],
  ["duel", duel],
]);

export const tableFor = (gameType: string): Table => TABLES.get(gameType) ?? plain;
