import { useLayoutEffect } from "preact/hooks";
import { answers } from "../api.ts";
import { complaint } from "../calls.ts";
import { explain, isBadInput, isOutage } from "../errors.ts";
import { t } from "../i18n/index.ts";
import { useStore } from "./store.ts";

const READING_MILLIS = 6000;

const dismiss = () => complaint.set(undefined);

/** Says why the last action failed, for as long as that is of use. */
export function Complaint() {
  const error = useStore(complaint);
  useLayoutEffect(() => error && dismissWithCause(error), [error]);
  if (!error) return null;
  return (
    <p class="complaint" role="alert">
      {explain(error)}
      <button type="button" onClick={dismiss}>
        {t("OK")}
      </button>
    </p>
  );
}

/** Dismisses bad input once it is edited, and an outage once a call works. Others stay. */
function dismissWithCause(error: Error) {
  const afterReading = isOutage(error) ? () => answers.listeners.add(dismiss) : dismiss;
  const timer = isBadInput(error) ? undefined : setTimeout(afterReading, READING_MILLIS);
  if (isBadInput(error)) addEventListener("input", dismiss);
  return () => {
    clearTimeout(timer);
    answers.listeners.delete(dismiss);
    removeEventListener("input", dismiss);
  };
}
