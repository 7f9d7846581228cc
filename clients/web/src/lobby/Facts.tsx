// What a player should know about a table before sitting down.
import { GameCreatedSchema, TermsSetSchema, unpack } from "@rapsheet/client";
import { api } from "../api.ts";
import { t } from "../i18n/index.ts";
import type { Box } from "../tables/box.tsx";
import { IsolatedName } from "../ui/Names.tsx";
import { contentName, optionsInWords } from "./options.tsx";
import { termsInWords } from "./terms.tsx";

/** The command that creates a game writes fewer events than this. */
const OPENING_EVENTS = 10;

/** Reads the facts from the game's first events, which is all that an invite code allows. */
export async function loadFacts(gameId: string, inviteCode: string, signal: AbortSignal) {
  const request = { gameId, inviteCode, pageSize: OPENING_EVENTS };
  const { events } = await api.games.listEvents(request, { signal });
  const created = unpack(events[0]?.payload, GameCreatedSchema);
  if (!created) throw new Error("The game lacks its first event.");
  const terms = events.map(({ payload }) => unpack(payload, TermsSetSchema)).find(Boolean);
  const { gameType, host: playerId } = created;
  const host = playerId
    ? await api.queries.getPlayerStats({ playerId, gameType }, { signal })
    : null;
  return { created, terms, host };
}

export function Facts({
  created,
  terms,
  host,
  box,
}: Awaited<ReturnType<typeof loadFacts>> & { box: Box }) {
  const content = created.content?.name;
  const rows = [
    ...(host ? [{ label: t("Host"), text: <IsolatedName name={host.displayName} /> }] : []),
    { label: t("Seats"), text: created.seatCount },
    ...(content && content !== "standard"
      ? [{ label: t("Board or mix"), text: contentName(content) }]
      : []),
    ...optionsInWords(created.options, box),
  ];
  return (
    <>
      <dl class="facts">
        {rows.map((row) => (
          <div key={row.label}>
            <dt>{row.label}</dt>
            <dd>
              {row.text} {"hint" in row && <small>{row.hint}</small>}
            </dd>
          </div>
        ))}
      </dl>
      <p>{termsInWords(created.moveTimeoutMillis, terms)}</p>
    </>
  );
}
