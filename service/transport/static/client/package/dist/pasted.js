// Reads tokens and game ids in the forms that people type and paste them.
/** What editors, shells, chats and JSON leave around a value. */
const WRAPPING = /^[\s\u200b"'`<>‘’“”]+|[\s\u200b"'`<>‘’“”]+$/g;
const unwrap = (text) => text.replace(WRAPPING, "");
/** Removes quotes, a `Bearer` label and whitespace, such as the breaks of a wrapped line. */
export function parseToken(text) {
    return unwrap(unwrap(text).replace(/^(authorization:\s*)?bearer\s+/i, "")).replace(/\s/g, "");
}
/** Reads a game's id, or takes it from a link to the web table. */
export function parseGameId(text) {
    return parseId(/#\/games\/(\w+)/.exec(text)?.[1] ?? text);
}
/** Reads an invite code, or takes it from an invitation link given in its place or as the game. */
export function parseInviteCode(text, game) {
    return parseId(/[?&]invite=(\w+)/.exec(text || game)?.[1] ?? text);
}
function parseId(text) {
    const id = unwrap(text);
    return /^[0-9a-f]+$/i.test(id) ? id.toLowerCase() : id;
}
