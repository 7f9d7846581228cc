import type { Game } from "@rapsheet/client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { Sentence } from "../ui/Names.tsx";

interface Props {
  game: Game;
  text: string;
  /** The buttons that answer it. Without any, it can be closed to give the board its room back. */
  children?: ComponentChildren;
}

/** A line under the top bar, which stays in view with it. */
export function Notice({ game, text, children }: Props) {
  const [closed, close] = useState("");
  if (closed === text) return null;
  return (
    <section class="aside">
      <p role="status">
        <Sentence seats={game.seats} text={text} />
      </p>
      {children ?? (
        <button
          type="button"
          class="quiet cross"
          aria-label={t("Close")}
          onClick={() => close(text)}
        />
      )}
    </section>
  );
}
