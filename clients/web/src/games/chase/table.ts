import { mountWith } from "../kit/table.tsx";
import { Board } from "./Board.tsx";

export const contract = 1;
export const styles = "table.css";
export const mount = mountWith("chase", Board);
export { ask, ways } from "./moves.ts";
export { picks } from "./picks.ts";
export { rules } from "./rules.ts";
export { millis } from "./timing.ts";
