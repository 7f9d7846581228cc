import { useLayoutEffect } from "preact/hooks";
import { complaint } from "../calls.ts";
import { useOutage } from "../connection.ts";
import { explain, isBadInput, isOutage } from "../errors.ts";
import { t } from "../i18n/index.ts";
import { useStore } from "./store.ts";

const READING_MILLIS = 6000;

const dismiss = () => complaint.set(undefined);

/** Says why the last action failed: until bad input is edited, or an outage is over and a moment. */
export function Complaint() {
  const [error, outage] = [useStore(complaint), useOutage()];
  useLayoutEffect(() => {
    if (!error || (outage && isOutage(error))) return;
    if (isBadInput(error)) {
      addEventListener("input", dismiss);
      return () => removeEventListener("input", dismiss);
    }
    const timer = setTimeout(dismiss, READING_MILLIS);
    return () => clearTimeout(timer);
  }, [error, outage]);
  if (!error) return null;
  return (
    <p class="notice" role="alert">
      {explain(error)}
      <button type="button" onClick={dismiss}>
        {t("OK")}
      </button>
    </p>
  );
}
