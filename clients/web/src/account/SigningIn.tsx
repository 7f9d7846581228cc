import { explain } from "../errors.ts";
import { t } from "../i18n/index.ts";
import { Switch } from "./Switch.tsx";
import { type Stage, signingIn } from "./signIn.ts";

const done = () => signingIn.set(undefined);

/** Stands in for the page, from the issuer's answer until it is settled who plays. */
export function SigningIn({ stage }: { stage: Stage }) {
  if (stage === "checking") return <h1 class="loading">{t("Signing in…")}</h1>;
  if (stage instanceof Error) {
    return (
      <section class="card sheet">
        <h1>{t("You are not signed in")}</h1>
        <p role="alert">{explain(stage)}</p>
        <p class="buttons">
          <button type="button" onClick={done}>
            {t("OK")}
          </button>
        </p>
      </section>
    );
  }
  const explanation = t("Your sign-in has its own account, and two accounts cannot be merged.");
  return <Switch offer={stage} explanation={explanation} onDone={done} />;
}
