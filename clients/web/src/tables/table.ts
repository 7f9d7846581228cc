import type { Any } from "@bufbuild/protobuf/wkt";
import type { Event, Game } from "@rapsheet/client";
import type { FunctionComponent } from "preact";
import type { Picker, Way } from "../play/picker.ts";

// How long an event stays on the screen, in milliseconds.
export const GLANCE = 150;
export const BEAT = 450;
export const PAUSE = 1100;

/** What one game type adds to the page. It knows no rules: the server lists what is legal. */
export interface Table {
  /**
   * Draws a `.board` with all that a decision needs, within `--board-height`, and a `.tray` with
   * the rest. A phone shows the board on its first screen, and the tray below.
   */
  Board: FunctionComponent<BoardProps>;
  /** What to click for a legal move. */
  ways(move: Any, view: Any): Way[];
  /** Tells the player what to click next, given the legal `moves`. */
  ask(view: Any, picked: readonly string[], moves: readonly Any[]): Question;
  /** How long to show an event. The view that goes with it comes from the server. */
  millis(event: Any): number;
  /** What an event's picks stand for, in order. Each was drawn from as many things as its bound. */
  picks?(event: Any, bounds: readonly number[]): Drawn[] | undefined;
  box: Box;
}

/** Follows "number 2 of 13": `{ among: "Shadows", name: "Briber" }`. */
export interface Drawn {
  among: string;
  name: string;
}

/** What would be printed on the game's box. */
export interface Box {
  /** Fills a drawing of 480 by 170. */
  Cover: FunctionComponent;
  blurb: string;
  /** The paragraphs of "How to play", for a game with this content. */
  rules(content: Any): string[];
}

export interface Question {
  text: string;
  /** For a decision that comes out of turn, and so is easily missed. */
  urgent?: boolean;
  /** Replaces `text` if the only legal move is to pass. The page then offers to pass by itself. */
  onlyPass?: string;
}

export interface BoardProps {
  game: Game;
  view: Any;
  /** The board, cards or tiles that this game was created with. */
  content: Any;
  /** The events up to this view, without those that a takeback has undone. */
  events: Event[];
  /** The event that is being animated, if any. */
  acting: Event | undefined;
  picker: Picker;
}
