// The contract between the page and a game's own web table, version 1. These are types only: a
// table imports nothing. "A web table" in docs/writing-a-game.md shows how to write one.
export {};
