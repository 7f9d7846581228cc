import { toBinary } from "@bufbuild/protobuf";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { EventSchema } from "@rapsheet/client";
import type { Cheating } from "@rapsheet/client/audit";
import { useEffect } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { Band } from "../ui/Band.tsx";
import { download } from "../ui/browser.ts";
import { useStore } from "../ui/store.ts";
import { capitalised } from "../ui/words.ts";
import type { GameCheck } from "./check.ts";

/** Says above the table that the check has failed, or that the server has rewritten the game. */
export function Alarm({ check }: { check: GameCheck }) {
  const { failure, withdrawnFrom } = useStore(check.findings);
  useEffect(() => {
    if (failure) scrollTo(0, 0);
  }, [failure]);
  if (failure) {
    return (
      <section class="alarm" role="alert">
        <h2>{t("Do not trust this game")}</h2>
        <p>
          {t(
            "It has failed this browser's check. The server, or something between it and you, has sent what no honest server would.",
          )}
        </p>
        <Finding failure={failure} />
        <button type="button" onClick={() => saveEvidence(check, failure)}>
          {t("Save the evidence")}
        </button>
      </section>
    );
  }
  if (!withdrawnFrom) return null;
  return (
    <Band name="withdrawn">
      <p class="notice" role="alert">
        {t(
          "The server has withdrawn events that this browser had seen, from event {version} on. A crash can cause that, and so can cheating.",
          { version: withdrawnFrom },
        )}
      </p>
    </Band>
  );
}

/** The verifier's own words, which are those of `rapsheet verify`, and so stay in English. */
export function Finding({ failure: { message, expected, found } }: { failure: Cheating }) {
  const finding = `${capitalised(message)}. Expected ${expected}; found ${found}.`;
  return (
    <small>
      {t("For a report:")} <samp lang="en">{finding}</samp>
    </small>
  );
}

function saveEvidence({ witness: { gameId }, events, files }: GameCheck, failure: Cheating) {
  const { version, what, expected, found } = failure;
  // As protobuf bytes, since a forged event may have no JSON form.
  const sent = events.map((event) => base64Encode(toBinary(EventSchema, event)));
  const evidence = { gameId, failure: { version, what, expected, found }, events: sent, ...files };
  download(`${gameId}-evidence.json`, JSON.stringify(evidence, null, 2));
}
