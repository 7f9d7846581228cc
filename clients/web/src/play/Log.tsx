import { GameStartedSchema, unpack } from "@rapsheet/client";
import type { CheckedDraw } from "@rapsheet/client/audit";
import { useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import type { GameCheck } from "../proof/check.ts";
import { Explanation } from "../proof/Explanation.tsx";
import { Die } from "../ui/Die.tsx";
import { Sentence } from "../ui/Names.tsx";
import { useStore } from "../ui/store.ts";
import { describe } from "./history.ts";
import type { Scene } from "./pacer.ts";

const LOG_LINES = 200;

/** The event log, newest first. It omits events before the start, when seats can change hands. */
export function Log({ scene: { game, events }, check }: { scene: Scene; check: GameCheck }) {
  const { failure } = useStore(check.findings);
  const [asked, setAsked] = useState<CheckedDraw>();
  const start = events.findIndex(({ payload }) => unpack(payload, GameStartedSchema));
  const lines = events.slice(Math.max(start, events.length - LOG_LINES, 0)).reverse();
  return (
    <>
      <section class="card log" role="log" aria-label={t("What happened")} tabindex={0}>
        {lines.map((event) => {
          const { version } = event;
          const draw = check.witness.draws.get(version);
          const sentence = <Sentence seats={game.seats} text={describe(event, events)} />;
          if (version === failure?.version) {
            return (
              <p key={version} class="forged">
                <b>{t("Failed the check:")}</b> {sentence}
              </p>
            );
          }
          return (
            <p key={version}>
              {draw ? (
                <button type="button" class="roll" onClick={() => setAsked(draw)}>
                  <span>{sentence}</span> <Outcome draw={draw} />
                </button>
              ) : (
                sentence
              )}
            </p>
          );
        })}
      </section>
      {asked && (
        <Explanation
          check={check}
          draw={asked}
          seats={game.seats}
          onClose={() => setAsked(undefined)}
        />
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
