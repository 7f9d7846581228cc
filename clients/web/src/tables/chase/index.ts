import type { Table } from "../table.ts";
import { Board } from "./Board.tsx";
import { box } from "./box.tsx";
import { ask, ways } from "./moves.ts";
import { picks } from "./picks.ts";
import { millis } from "./timing.ts";

export const chase: Table = { Board, ways, ask, millis, picks, box };
