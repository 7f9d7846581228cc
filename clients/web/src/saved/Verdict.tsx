// What the check of the export has found.
import { t, tx } from "../i18n/index.ts";
import { Finding } from "../proof/Alarm.tsx";
import { BadgeFor } from "../proof/Badge.tsx";
import { useStore } from "../ui/store.ts";
import type { Contents } from "./contents.ts";

export function Verdict({ facts, check }: Contents) {
  const { failure } = useStore(check.findings);
  const verify = <code translate={false}>rapsheet verify</code>;
  return (
    <BadgeFor standing={standing({ facts, check })} title={t("The check of this export")}>
      {failure && !facts.failure && (
        <p>
          <b>{t("This page has been altered since it was written.")}</b>{" "}
          <Finding failure={failure} />
        </p>
      )}
      <p>{tx("When this page was written, {verify} said:", { verify })}</p>
      <pre class="verdict" lang="en">
        {facts.report.join("\n")}
      </pre>
      <p>
        {tx(
          "This browser has checked the history and the dice again. But whoever had this file could have changed all of it, so for proof, run {verify} on the export yourself.",
          { verify },
        )}
      </p>
    </BadgeFor>
  );
}

function standing({ facts: { status, origin_checked }, check }: Contents) {
  if (check.findings.value.failure) {
    return ["failed", "✕", t("This export does not hold"), t("Do not trust this game")];
  }
  if (status === "unreadable") return ["partly", "!", t("Partly checked"), t("Do not rely on it")];
  if (status === "unfinished") {
    return ["partly", "!", t("This export holds so far"), t("The game was still running.")];
  }
  const detail = origin_checked
    ? t("Rules, dice and a trusted signature")
    : t("Rules and dice, but not who signed it");
  return ["passed", "✓", t("This export holds"), detail];
}

/** Above the table, if the check has failed or could not be finished. It may be all there is. */
export function Warning({ facts, check, alone }: Contents & { alone: boolean }) {
  const { failure } = useStore(check.findings);
  if (!failure && facts.status !== "unreadable") return null;
  const title = failure ? t("This export does not hold") : t("This export could not be checked");
  return (
    <section class="alarm" role="alert">
      {alone ? <h1>{title}</h1> : <h2>{title}</h2>}
      <p>
        {failure && t("It has been altered or cut off, or the server that wrote it has cheated.")}{" "}
        {!alone && t("The replay goes only as far as the check did.")}
      </p>
      {failure ? <Finding failure={failure} /> : <samp lang="en">{facts.report[0]}</samp>}
    </section>
  );
}
