import { useLayoutEffect } from "preact/hooks";
import { useOutage } from "../connection.ts";
import { t } from "../i18n/index.ts";
import { Store, useStore } from "./store.ts";

const timed = new Store(false);

/** Has the notice of an outage also say what becomes of the clocks. */
export function useClockNotice(running: boolean) {
  useLayoutEffect(() => {
    timed.set(running);
    return () => timed.set(false);
  }, [running]);
}

/** The one notice of an outage, for every page. */
export function Connection() {
  const [outage, clocks] = [useOutage(), useStore(timed)];
  if (!outage) return null;
  const [text, aboutClocks] =
    outage === "offline"
      ? [t("You are offline. Reconnecting…"), t("The clocks run on.")]
      : [
          t("The server is out of reach. Reconnecting…"),
          t("If it is down, the clocks get this time back."),
        ];
  return (
    <p class="notice outage" role="status">
      {text} {clocks && aboutClocks}
    </p>
  );
}
