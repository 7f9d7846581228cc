import { GameStartedSchema, unpack } from "@rapsheet/client";
import type { CheckedDraw } from "@rapsheet/client/audit";
import { useState } from "preact/hooks";
import { t, tn } from "../i18n/index.ts";
import type { GameCheck } from "../proof/check.ts";
import { Explanation } from "../proof/Explanation.tsx";
import type { Table } from "../tables/table.ts";
import { Die } from "../ui/Die.tsx";
import { Sentence } from "../ui/Names.tsx";
import { useStore } from "../ui/store.ts";
import { describe, standingEvents } from "./history.ts";
import type { Scene } from "./pacer.ts";

/** More than a whole Duel. A long Chase has thousands. */
const LINES_AT_ONCE = 500;

interface Props {
  table: Table;
  scene: Scene;
  check: GameCheck;
}

/** The event log, newest first. It omits events before the start, when seats can change hands. */
export function Log({ table, scene: { game, events }, check }: Props) {
  const { failure } = useStore(check.findings);
  const [asked, setAsked] = useState<CheckedDraw>();
  const start = events.findIndex(({ payload }) => unpack(payload, GameStartedSchema));
  const [shown, setShown] = useState(LINES_AT_ONCE);
  const all = events.slice(Math.max(start, 0));
  const [lines, earlier] = [all.slice(-shown).reverse(), all.length - shown];
  const standing = new Set(standingEvents(events));
  return (
    <>
      <section class="card log" role="log" aria-label={t("What happened")} tabindex={0}>
        {lines.map((event) => {
          const { version } = event;
          const [draw, forged] = [check.witness.draws.get(version), version === failure?.version];
          const text = <Sentence seats={game.seats} text={describe(event, events)} />;
          const sentence = standing.has(event) ? text : <s>{text}</s>;
          return (
            <p key={version} class={forged ? "forged" : undefined}>
              <small class="number">{version}</small>{" "}
              {draw && !forged ? (
                <button type="button" class="roll" data-harmless onClick={() => setAsked(draw)}>
                  <span>{sentence}</span> <Outcome draw={draw} />
                </button>
              ) : (
                <span>
                  {forged && <b>{t("Failed the check:")} </b>}
                  {sentence}
                </span>
              )}
            </p>
          );
        })}
        {earlier > 0 && (
          <button
            type="button"
            class="quiet"
            data-harmless
            onClick={() => setShown(shown + LINES_AT_ONCE)}
          >
            {tn("Show more: {count} earlier event", "Show more: {count} earlier events", earlier)}
          </button>
        )}
      </section>
      {asked && (
        <Explanation {...{ table, check, game }} draw={asked} onClose={() => setAsked(undefined)} />
      )}
    </>
  );
}

/** The dice as this browser worked them out. The sentence beside them is only the server's word. */
function Outcome({ draw }: { draw: CheckedDraw }) {
  return (
    <span class="outcome">
      <span aria-hidden="true">
        {draw.dice?.map((value, index) => (
          <Die key={index} value={value} />
        ))}
      </span>
      <small>{t("Fair?")}</small>
    </span>
  );
}
