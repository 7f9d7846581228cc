import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAttempt } from "../calls.ts";

interface Props {
  run: () => Promise<unknown>;
  /** For what cannot be undone: the first press only changes the label to this question. */
  confirm?: string | undefined;
  quiet?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button that calls the server. */
export function Action({ run, confirm, quiet, disabled, children }: Props) {
  const attempt = useAttempt();
  const [asking, setAsking] = useState(false);
  function press() {
    const ask = !!confirm && !asking;
    setAsking(ask);
    if (!ask) attempt.run(run);
  }
  return (
    <button
      type="button"
      class={asking ? "danger" : quiet ? "quiet" : undefined}
      disabled={disabled}
      aria-busy={attempt.busy}
      onClick={press}
      onBlur={() => setAsking(false)}
    >
      {asking ? confirm : children}
    </button>
  );
}
