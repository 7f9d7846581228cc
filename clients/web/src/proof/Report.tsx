import type { ComponentChildren } from "preact";
import { t, tn, tx } from "../i18n/index.ts";
import { Action } from "../ui/Action.tsx";
import { download } from "../ui/browser.ts";
import { useStore } from "../ui/store.ts";
import { Finding } from "./Alarm.tsx";
import type { GameCheck } from "./check.ts";

/** What this browser has checked of a game, and what it has not. */
export function Report({ check }: { check: GameCheck }) {
  const { failure, obstacle } = useStore(check.findings);
  if (failure) {
    return (
      <p>
        {t("The check has stopped at the first fault.")} <Finding failure={failure} />
      </p>
    );
  }
  const { witness, files } = check;
  const name = `${witness.gameId}.jsonl`;
  return (
    <>
      <Checked check={check} />
      <h3>{t("Not checked")}</h3>
      <Unchecked check={check} />
      {(files.export || obstacle) && (
        <p class="buttons">
          {obstacle && <Action run={() => check.checkEnding()}>{t("Try again")}</Action>}
          <Save name={name} text={files.export} label={t("Save the export")} />
          <Save name={`${name}.tlog-proof`} text={files.proof} label={t("Save the proof")} />
        </p>
      )}
    </>
  );
}

/** An item of a list, which begins with its point in bold. */
export function Point({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <li>
      <b>{title}</b> {children}
    </li>
  );
}

/** How many draws' commitments reached this browser only together with their results. */
const countUnforeseen = (check: GameCheck) =>
  [...check.witness.draws.values()].filter((draw) => !check.sawCommitmentFirst(draw)).length;

function Checked({ check }: { check: GameCheck }) {
  const { findings, witness, ownSeed } = check;
  const foreseen = witness.draws.size - countUnforeseen(check);
  const { sealed, entered } = findings.value;
  return (
    <ul class="findings passed" aria-label={t("Checked")}>
      <Point title={t("The history.")}>
        {t("All {count} events form one unbroken chain.", { count: witness.version })}
      </Point>
      <Point title={t("The dice.")}>
        {tn(
          "{count} open roll or draw matches the server's commitment.",
          "{count} open rolls and draws match the server's commitments.",
          witness.draws.size,
        )}{" "}
        {foreseen > 0 &&
          t("For {count} of them, this browser had the commitment before the result.", {
            count: foreseen,
          })}{" "}
        {t("Click one in the log to see how.")}
      </Point>
      {ownSeed >= 0 && (
        <Point title={t("Your share.")}>
          {t(
            "A random number from this browser goes into every roll. The server had fixed its own before it learnt yours.",
          )}
        </Point>
      )}
      {sealed && (
        <>
          <Point title={t("The server's secret.")}>
            {t("It is open now, and every roll follows from it.")}
          </Point>
          <Point title={t("The signature.")}>
            {tx("The server has signed this very history, with the key {key}.", {
              key: <code>{sealed.keyId}</code>,
            })}
          </Point>
        </>
      )}
      {entered && (
        <Point title={t("The ledger.")}>
          {t(
            "This game is entry {index} of {size} in the server's signed list of all finished games, counting from 0.",
            { index: entered.index, size: entered.size },
          )}
        </Point>
      )}
    </ul>
  );
}

function Unchecked({ check }: { check: GameCheck }) {
  const { findings, witness, ownSeed } = check;
  const { withdrawnFrom: version, sealed, entered, obstacle } = findings.value;
  const when = witness.finished
    ? (obstacle ?? t("The server has yet to send that."))
    : t("That is checked when the game ends.");
  // The opened seed makes up for a late commitment, if this browser saw it fixed before sitting down.
  const unforeseen = sealed && ownSeed >= 0 ? 0 : countUnforeseen(check);
  const verify = <code translate={false}>rapsheet verify</code>;
  const monitor = <code translate={false}>rapsheet monitor</code>;
  return (
    <ul class="findings" aria-label={t("Not checked")}>
      {version && (
        <li>{t("Why the server withdrew event {version} and those after it.", { version })}</li>
      )}
      {witness.unknownTypes.size > 0 && <li>{t("What the events of unknown kinds say.")}</li>}
      {unforeseen > 0 && (
        <li>
          {tn(
            "That {count} roll or draw was fixed in advance: its commitment reached this browser only with the result.",
            "That {count} rolls and draws were fixed in advance: their commitments reached this browser only with the results.",
            unforeseen,
          )}
        </li>
      )}
      {ownSeed < 0 && (
        <li>
          {t(
            "That the server did not pick a secret that suits it. Only a browser that added its own random number, by taking a seat, can know that.",
          )}
        </li>
      )}
      {!sealed && (
        <li>
          {t(
            "That every roll was fixed from the very start, and that the game is signed and in the ledger.",
          )}{" "}
          {when}
        </li>
      )}
      {sealed && !entered && (
        <li>
          {t("That the game is in the ledger.")} {when}
        </li>
      )}
      <li>
        {tx("The rules, and cards dealt face down. {verify} checks those in the game's export.", {
          verify,
        })}
      </li>
      <li>{t("That the board, the log's sentences and the ratings agree with the events.")}</li>
      <li>
        {t("That the server told nobody the rolls to come, and made no move in a player's name.")}
      </li>
      <li>{t("This page, and the key that it trusts: both come from the server.")}</li>
      <li>{tx("That the ledger only ever grows. {monitor} checks that.", { monitor })}</li>
    </ul>
  );
}

function Save({ name, text, label }: { name: string; text?: string; label: string }) {
  if (!text) return null;
  return (
    <button type="button" class="quiet" onClick={() => download(name, text)}>
      {label}
    </button>
  );
}
