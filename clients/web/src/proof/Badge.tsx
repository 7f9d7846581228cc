import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { useStore } from "../ui/store.ts";
import type { GameCheck } from "./check.ts";
import { Report } from "./Report.tsx";

/** One line on how the check stands, which opens the list of what is and is not checked. */
export function Badge({ check }: { check: GameCheck }) {
  useStore(check.findings);
  return (
    <BadgeFor standing={standing(check)} title={t("What this browser has checked")}>
      <Report check={check} />
    </BadgeFor>
  );
}

interface Props {
  /** The style, the sign, the headline and a detail. */
  standing: readonly string[];
  /** The title and the content of the dialog that it opens. */
  title: string;
  children: ComponentChildren;
}

export function BadgeFor({ standing: [mood, sign, headline, detail], title, children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" data-harmless class={`badge ${mood}`} onClick={() => setOpen(true)}>
        <span aria-hidden="true">{sign}</span>
        <b>{headline}</b> <small>{detail}</small>
      </button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          {children}
        </Dialog>
      )}
    </>
  );
}

function standing({ findings, witness }: GameCheck) {
  const { failure, withdrawnFrom, sealed, entered, obstacle } = findings.value;
  const partly = ["partly", "!", t("Partly checked")] as const;
  if (failure) return ["failed", "✕", t("The check has failed"), t("Do not trust this game")];
  if (withdrawnFrom) return [...partly, t("The server has withdrawn events")];
  if (witness.unknownTypes.size) return [...partly, t("Some events are of unknown kinds")];
  if (obstacle) return [...partly, sealed ? t("No proof from the ledger") : t("No signed record")];
  if (witness.finished && !entered) {
    const awaited = sealed
      ? t("Waiting for the ledger's proof")
      : t("Waiting for the signed record");
    return ["waiting", "…", t("Still checking"), awaited];
  }
  const detail = entered ? t("Dice, signature and ledger") : t("History and dice so far");
  return ["passed", "✓", t("Checked in this browser"), detail];
}
