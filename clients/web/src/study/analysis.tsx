// Asks the server for a game's analysis. That costs it seconds, so a game that ends is analysed only
// once somebody opens its replay, or asks.
import type { Game } from "@rapsheet/client";
import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { explain, hasReason } from "../errors.ts";
import { t } from "../i18n/index.ts";
import { Sentence } from "../ui/Names.tsx";
import { luckOrSkill } from "./words.ts";

const TIMEOUT_MILLIS = 120_000;

export const canBeAnalysed = (game: Game) => !!game.result && !!game.view;

/** The analysis if it is `wanted`, or else a `standIn` to show, which says why it is not there. */
export function useAnalysis(gameId: string, wanted: boolean) {
  const [attempt, setAttempt] = useState(0);
  // A refusal is a result here, so that a busy server is asked again only by a press.
  const { value } = useLoaded(
    async (signal) => {
      if (!wanted) return undefined;
      try {
        const options = { signal, timeoutMs: TIMEOUT_MILLIS };
        return { attempt, analysis: (await api.games.getAnalysis({ gameId }, options)).analysis };
      } catch (error) {
        return { attempt, error };
      }
    },
    [gameId, wanted, attempt],
  );
  const { analysis, error } =
    value?.attempt === attempt ? value : ({} as Partial<NonNullable<typeof value>>);
  const standIn = wanted && !analysis && (
    <StandIn error={error} retry={() => setAttempt(attempt + 1)} />
  );
  return { analysis, standIn };
}

function StandIn({ error, retry }: { error: unknown; retry(): void }) {
  if (!error) return <>{t("Analysing the game…")}</>;
  if (hasReason(error, "ANALYSIS_DISABLED")) return <>{t("This server does not analyse games.")}</>;
  if (hasReason(error, "ANALYSIS_FAILED")) return <>{t("This game cannot be analysed.")}</>;
  return (
    <>
      {t("There is no analysis yet.")} {explain(error)}{" "}
      <button type="button" class="quiet" onClick={retry}>
        {t("Try again")}
      </button>
    </>
  );
}

/** For the top bar of a game that has ended: a question, and once it is pressed, the answer. */
export function LuckOrSkill({ game }: { game: Game }) {
  const [asked, setAsked] = useState(false);
  const { analysis, standIn } = useAnalysis(game.id, asked);
  if (!canBeAnalysed(game)) return null;
  return (
    <>
      <button type="button" class="quiet" aria-expanded={asked} onClick={() => setAsked(!asked)}>
        {t("Luck or skill?")}
      </button>
      <div class="luck-or-skill" aria-live="polite">
        {asked && analysis ? <Sentence seats={game.seats} text={luckOrSkill(analysis)} /> : standIn}
      </div>
    </>
  );
}
