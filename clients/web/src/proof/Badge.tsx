import { useState } from "preact/hooks";
import { Action } from "../ui/Action.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { download } from "../ui/download.ts";
import { useStore } from "../ui/store.ts";
import { capitalised, counted } from "../ui/words.ts";
import type { GameCheck } from "./check.ts";

/** One line on how the check stands, which opens the list of what is and is not checked. */
export function Badge({ check }: { check: GameCheck }) {
  useStore(check.findings);
  const [open, setOpen] = useState(false);
  const [mood, sign, headline, detail] = standing(check);
  return (
    <>
      <button type="button" class={`badge ${mood}`} onClick={() => setOpen(true)}>
        <span aria-hidden="true">{sign}</span>
        <b>{headline}</b> <small>{detail}</small>
      </button>
      {open && (
        <Dialog title="What this browser has checked" onClose={() => setOpen(false)}>
          <Report check={check} />
        </Dialog>
      )}
    </>
  );
}

function standing({ findings, witness }: GameCheck) {
  const { failure, withdrawnFrom, sealed, entered, obstacle } = findings.value;
  const partly = ["partly", "!", "Partly checked"] as const;
  if (failure) return ["failed", "✕", "The check has failed", "Do not trust this game"];
  if (withdrawnFrom) return [...partly, "The server has withdrawn events"];
  if (witness.unknownTypes.size) return [...partly, "Some events are of unknown kinds"];
  if (obstacle) return [...partly, sealed ? "No proof from the ledger" : "No signed record"];
  const detail = entered ? "Dice, signature and ledger" : "History and dice so far";
  return ["passed", "✓", "Checked in this browser", detail];
}

function Report({ check }: { check: GameCheck }) {
  const { failure, withdrawnFrom, sealed, entered, obstacle } = useStore(check.findings);
  const { witness, files } = check;
  if (failure) return <p>{capitalised(failure.message)}. The check has stopped there.</p>;
  const when = witness.finished ? "" : " That is checked when the game ends.";
  const name = `${witness.gameId}.jsonl`;
  return (
    <>
      <ul class="findings passed" aria-label="Checked">
        <li>
          <b>The history.</b> All {witness.version} events form one unbroken chain.
        </li>
        <li>
          <b>The dice.</b>{" "}
          {counted(witness.draws.size, "open roll or draw", "open rolls and draws")} came out as the
          server had committed beforehand. Click one in the log to see how.
        </li>
        {check.ownSeed >= 0 && (
          <li>
            <b>Your share.</b> A random number from this browser goes into every roll. The server
            had fixed its own before it learnt yours.
          </li>
        )}
        {sealed && (
          <li>
            <b>The server's secret.</b> It is open now, and every roll follows from it.
          </li>
        )}
        {sealed && (
          <li>
            <b>The signature.</b> The server has signed this very history, with the key{" "}
            <code>{sealed.keyId}</code>.
          </li>
        )}
        {entered && (
          <li>
            <b>The ledger.</b> This game is number {entered.index + 1} of {entered.size} in the
            server's signed list of all finished games.
          </li>
        )}
      </ul>
      <h3>Not checked</h3>
      <ul class="findings" aria-label="Not checked">
        {withdrawnFrom && (
          <li>Why the server withdrew event {withdrawnFrom} and those after it.</li>
        )}
        {witness.unknownTypes.size > 0 && <li>What the events of unknown kinds say.</li>}
        {check.ownSeed < 0 && (
          <li>
            That the server did not pick a secret that suits it. Only a browser that added its own
            random number, by taking a seat, can know that.
          </li>
        )}
        {!sealed && <li>That every roll was fixed from the very start.{when}</li>}
        {!entered && (
          <li>
            That the game is {sealed ? "" : "signed, and "}in the ledger.{when} {obstacle}
          </li>
        )}
        <li>
          The rules, and cards dealt face down. <code>rapsheet verify</code> checks those in the
          game's export.
        </li>
        <li>That the board, the log's sentences and the ratings agree with the events.</li>
        <li>That the server told nobody the rolls to come, and made no move in a player's name.</li>
        <li>This page, and the key that it trusts: both come from the server.</li>
        <li>
          That the ledger only ever grows. <code>rapsheet monitor</code> checks that.
        </li>
      </ul>
      {(files.export || obstacle) && (
        <p class="buttons">
          {obstacle && <Action run={() => check.checkEnding()}>Try again</Action>}
          <Save name={name} text={files.export} label="Save the export" />
          <Save name={`${name}.tlog-proof`} text={files.proof} label="Save the proof" />
        </p>
      )}
    </>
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
