import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { useEscape } from "./escape.ts";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, which is open for as long as it is rendered. The focus returns to its opener. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  useEscape(true, onClose);
  return (
    <dialog ref={dialog} class="card dialog" aria-label={title} onClose={onClose}>
      <div class="title">
        <h2>{title}</h2>
        <button type="button" class="quiet" data-harmless onClick={onClose}>
          {t("Close")}
        </button>
      </div>
      {children}
    </dialog>
  );
}
