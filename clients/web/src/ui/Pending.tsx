import { explain, hasReason } from "../errors.ts";
import { t } from "../i18n/index.ts";
import { NameForm } from "../lobby/NameForm.tsx";
import { links } from "../routes.ts";

/** A placeholder for a page that is loading, or has failed to load. */
export function Pending({ error }: { error: Error | undefined }) {
  if (!error) return <h1 class="loading">{t("Setting the table…")}</h1>;
  if (hasReason(error, "TOKEN_REQUIRED")) {
    return (
      <section class="card sheet">
        <h1>{t("Players only")}</h1>
        <NameForm />
      </section>
    );
  }
  return (
    <section class="card sheet">
      <h1>{t("That did not work")}</h1>
      <p role="alert">{explain(error)}</p>
      <p class="buttons">
        <button type="button" onClick={() => location.reload()}>
          {t("Try again")}
        </button>
        <a href={links.lobby}>{t("Back to the lobby")}</a>
      </p>
    </section>
  );
}
