import type { ComponentChildren } from "preact";
import { t } from "../i18n/index.ts";
import { links } from "../routes.ts";

/** A page with nothing to do on it: why, and the way back. */
export function DeadEnd({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card sheet">
      <h1>{title}</h1>
      <p>{children}</p>
      <a href={links.lobby}>{t("Back to the lobby")}</a>
    </section>
  );
}
