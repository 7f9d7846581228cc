import type { Game } from "@rapsheet/client";
import type { ComponentChildren } from "preact";
import { t } from "../i18n/index.ts";
import { Sentence } from "../ui/Names.tsx";

/** A line under the top bar, which stays in view with it. */
export function Notice(props: { game: Game; text: string; children?: ComponentChildren }) {
  return (
    <section class="aside">
      <p role="status">
        <Sentence seats={props.game.seats} text={props.text} />
      </p>
      {props.children}
    </section>
  );
}

export function Outage() {
  return (
    <p class="notice outage" role="status">
      {t("The server is out of reach. Reconnecting…")}
    </p>
  );
}
