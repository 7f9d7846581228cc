import { useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { Action } from "./Action.tsx";

/** A link to take elsewhere. Only a secure page may write to the clipboard. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState("");
  async function copy() {
    await navigator.clipboard.writeText(text);
    setCopied(text);
  }
  return (
    <div class="name-form">
      <label>
        {label}
        <input readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {isSecureContext && (
        <Action quiet run={copy}>
          {copied === text ? t("Copied") : t("Copy")}
        </Action>
      )}
    </div>
  );
}
