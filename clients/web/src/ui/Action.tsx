import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useAttempt } from "../calls.ts";
import { useEscape } from "./escape.ts";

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
  useEscape(asking, () => setAsking(false));
  const button = useRef<HTMLButtonElement>(null);
  // Safari gives a button no focus, so `onBlur` alone would leave the question standing.
  useEffect(() => {
    if (!asking) return;
    const withdraw = ({ target }: Event) => target === button.current || setAsking(false);
    addEventListener("click", withdraw);
    return () => removeEventListener("click", withdraw);
  }, [asking]);
  function press() {
    const ask = !!confirm && !asking;
    setAsking(ask);
    if (!ask) attempt.run(run);
  }
  return (
    <button
      ref={button}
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
