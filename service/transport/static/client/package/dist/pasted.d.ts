/** Removes quotes, a `Bearer` label and whitespace, such as the breaks of a wrapped line. */
export declare function parseToken(text: string): string;
/** Reads a game's id, or takes it from a link to the web table. */
export declare function parseGameId(text: string): string;
/** Reads an invite code, or takes it from an invitation link given in its place or as the game. */
export declare function parseInviteCode(text: string, game: string): string;
