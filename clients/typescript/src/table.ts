// The contract between the page and a game's own web table, version 1. These are types only: a
// table imports nothing. "A web table" in docs/writing-a-game.md shows how to write one.

/**
 * A message in protobuf's JSON: lowerCamelCase names, enums by name, and 64-bit numbers as strings.
 * Zeros and empty lists are present. An `optional` field or a message that is not set is absent.
 */
// biome-ignore lint/suspicious/noExplicitAny: only the game knows its messages
export type Fields = Record<string, any>;

/** What `table.js` exports. If any of it throws, the page shows its plain table instead. */
export interface TableModule<View = Fields> {
  contract: 1;
  /** A stylesheet in the table's folder. It applies to the whole page while the table is shown. */
  styles?: string;
  /** Takes over an empty element, and returns the function that draws each frame. */
  mount(element: HTMLElement, page: Page): (frame: Frame<View>) => void;

  /** What to click for a legal move. The page then offers those ids, and collects the clicks. */
  ways?(move: Move, view: View): Way[];
  /** What the bar above the board asks of the player, while there are legal moves. */
  ask?(frame: Frame<View>): Question;
  /** How long an event is shown as `acting`. The default is 450. */
  millis?(event: Typed): number | undefined;
  /** What an event's picks stand for, in order. Each was drawn from as many things as its bound. */
  picks?(event: Typed, bounds: readonly number[]): Drawn[] | undefined;
  /** The paragraphs of "How to play". */
  rules?(content: Fields): string[];
}

/** What the page does for a table. */
export interface Page {
  /** Makes a legal move. One that is no longer legal, or comes too early to be meant, is dropped. */
  play(move: Typed): void;
  /** A seat's name, status and clock, for a light ground. The page lists those not placed. */
  nameplate(seat: number): HTMLElement;
  /** For what a decision does not need. It is beside the board, or on a phone below it. */
  tray: HTMLElement;
  /** Aborts when the table is taken down. */
  signal: AbortSignal;
  /** With `ways`: picks an id that is `offered`, or drops one that is `picked`. */
  pick(id: string): void;
  /** With `ways`: drops all that is picked. */
  clear(): void;
}

/** All that there is to draw. Frames come in any order, as in a replay. Do not change one. */
export interface Frame<View = Fields> {
  /** The position, as this player or spectator may see it. */
  view: View;
  /** Empty unless the player must decide now. */
  legalMoves: Move[];
  /** The game's own events so far, without those that a takeback has undone. */
  events: GameEvent[];
  /** The last of `events`, while it is being animated. */
  acting?: GameEvent | undefined;
  seats: TableSeat[];
  /** Absent for a spectator. */
  yourSeat?: number | undefined;
  waitingFor: number[];
  /** The seats whose players are not connected. Their nameplates say so too. */
  awaySeats: number[];
  result?: { winners: number[]; reason: string } | undefined;
  options: Fields;
  content: Fields;
  /** Such as "en" or "de". It is also `document.documentElement.lang`, and changes by a reload. */
  language: string;
  /** With `ways`: the ids that have been clicked towards a move, and those that can be next. */
  picked: readonly string[];
  offered: readonly string[];
}

export interface Typed {
  /** The message's name without its package, such as "DieRolled". */
  type: string;
  fields: Fields;
}

export interface Move extends Typed {
  description: string;
}

export interface GameEvent extends Typed {
  version: number;
}

export interface TableSeat {
  seat: number;
  /** Typed by a player: show it as text, never as HTML. */
  name: string;
  bot: boolean;
  /** It has resigned, run out of time or been removed. */
  out: boolean;
}

/** One way to make a move: the ids of the things to click. With none, the page shows a button. */
export interface Way {
  clicks: string[];
  anyOrder?: boolean;
  /** The last click only offers the move as a button, for a move that is easily regretted. */
  confirm?: boolean;
}

export interface Question {
  /** "Seat 0" in it becomes that seat's name. */
  text: string;
  /** For a decision that comes out of turn, and so is easily missed. */
  urgent?: boolean;
  /** Replaces `text` if the only legal move is to pass. The page then offers to pass by itself. */
  onlyPass?: string;
}

/** Follows "number 2 of 13": `{ among: "Shadows", name: "Briber" }`. */
export interface Drawn {
  among: string;
  name: string;
}

/** What `box.js` exports, if there is one: the game in the lobby, which loads no table. */
export interface BoxModule {
  contract: 1;
  blurb?: string;
  /** An image of 480 by 170 in the table's folder. */
  cover?: string;
  /** How the form for a new table shows each option, by its name in the proto. */
  options?: Record<string, OptionWords>;
  /** What the campaign calls the bot that one plays against. */
  opponent?: string;
}

export interface OptionWords {
  label: string;
  hint?: string;
  /** Each value as protobuf's JSON has it. Without these, the value is typed in. */
  choices?: { value: string; label: string; hint?: string }[];
  /** The label of the choice that leaves the value to the server. */
  blank?: string;
  /** The largest number that the server takes. */
  most?: number;
}
