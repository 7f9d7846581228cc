import { useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { Dialog } from "../ui/Dialog.tsx";

/** Copies the link to this moment. A dialog shows it if there is a `warning`, or no clipboard. */
export function CopyLink({ hash, warning }: { hash: string; warning: string }) {
  // Without the query, whose `lang` would choose the language for whoever gets the link.
  const link = location.href.replace(/[?#].*/, "") + hash;
  const [copied, setCopied] = useState("");
  const [open, setOpen] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      setCopied(link);
      setOpen(!!warning);
    } catch {
      setOpen(true); // only a secure page has a clipboard, and it may be refused
    }
  }
  return (
    <>
      <button type="button" class="quiet" data-harmless aria-live="polite" onClick={copy}>
        {copied === link ? t("Copied") : t("Copy link")}
      </button>
      {open && (
        <Dialog
          title={copied === link ? t("The link is copied") : t("Copy this link")}
          onClose={() => setOpen(false)}
        >
          {warning && <p role="alert">{warning}</p>}
          <label class="moment-link">
            {t("The link to this moment")}
            <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
          </label>
        </Dialog>
      )}
    </>
  );
}
