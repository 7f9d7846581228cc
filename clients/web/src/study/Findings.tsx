import { type Analysis, AnalysisMethod, type Seat } from "@rapsheet/client";
import { t, tn } from "../i18n/index.ts";
import { Name, Sentence } from "../ui/Names.tsx";
import { Mark } from "./Marks.tsx";
import { luckOrSkill, points } from "./words.ts";

interface Props {
  analysis: Analysis;
  seats: readonly Seat[];
  version: number;
  seek(version: number): void;
}

/** What an analysis has found: its sentence, each seat's totals, and the marked moves. */
export function Findings({ analysis, seats, version, seek }: Props) {
  const { markedMoves, method, error } = analysis;
  return (
    <section class="card study" aria-label={t("Luck or skill?")}>
      <h2>{t("Luck or skill?")}</h2>
      <p>
        <Sentence seats={seats} text={luckOrSkill(analysis)} />
      </p>
      {markedMoves.length > 0 && (
        <details>
          <summary>{tn("{count} marked move", "{count} marked moves", markedMoves.length)}</summary>
          <ol class="marks">
            {markedMoves.map((move) => (
              <li key={move.version}>
                <button
                  type="button"
                  data-harmless
                  aria-current={move.version === version}
                  onClick={() => seek(move.version)}
                >
                  <Mark move={move} seats={seats} />
                </button>
              </li>
            ))}
          </ol>
        </details>
      )}
      <details>
        <summary>{t("The numbers")}</summary>
        <table>
          <thead>
            <tr>
              <th scope="col">{t("Player")}</th>
              <th scope="col">{t("Luck")}</th>
              <th scope="col">{t("Mistakes")}</th>
            </tr>
          </thead>
          <tbody>
            {analysis.seats.map(({ seat, luck, loss }) => (
              <tr key={seat}>
                <th scope="row">
                  <Name seats={seats} seat={seat} />
                </th>
                <td>{points(luck)}</td>
                <td>{points(-loss)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <small>
          {t(
            "A point is one percent of winning chance. The totals add up over all draws and moves, so they can pass 100. A move's cost is typically off by {error}.",
            { error: Math.max(1, Math.round(100 * error)) },
          )}
        </small>
      </details>
      <small>
        {method === AnalysisMethod.ROLLOUTS
          ? t("A rough estimate from random play, which sees all cards.")
          : t("An estimate, which sees all cards.")}
      </small>
    </section>
  );
}
