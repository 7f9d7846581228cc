import type { Table } from "../table.ts";
import { animate } from "./animate.ts";
import { Board } from "./Board.tsx";
import { box } from "./box.tsx";
import { ask, ways } from "./moves.ts";

export const duel: Table = { Board, ways, ask, animate, box };
