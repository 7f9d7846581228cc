import { useEffect, useState } from "preact/hooks";
import { api } from "../api.ts";
import { useAttempt } from "../calls.ts";
import { t } from "../i18n/index.ts";
import { links, replace } from "../routes.ts";
import { enter, type Offer } from "../session.ts";
import { useTitle } from "../ui/browser.ts";
import { Switch } from "./Switch.tsx";

/** Takes a transfer or recovery code, as it is typed or from a link. */
export function CodePage({ code: linked }: { code: string }) {
  const [offer, setOffer] = useState<Offer>();
  const { busy, run } = useAttempt();
  const check = (code: string) =>
    run(async () => {
      const accept = async () => enter(await api.redeemCode(code));
      setOffer({ ...(await api.redeemCode(code, { preview: true })), accept });
    });
  useEffect(() => void (linked && check(linked)), []);
  useTitle(t("Enter a code"));
  if (offer) {
    return (
      <Switch
        offer={offer}
        explanation={t(
          "The code opens this account. Go on only if it is yours: whoever made the code can see your cards.",
        )}
        onDone={() => replace(links.lobby)} // so that Back does not lead to the code
      />
    );
  }
  return (
    <section class="card sheet account">
      <h1>{t("Enter a code")}</h1>
      <p>
        {t("Enter your recovery code, or a transfer code from “Account” on your other device.")}
      </p>
      <form
        class="name-form"
        onSubmit={(event) => {
          event.preventDefault();
          check(String(new FormData(event.currentTarget).get("code")));
        }}
      >
        <label>
          {t("Your code")}{" "}
          <input
            name="code"
            defaultValue={linked}
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            required
          />
        </label>
        <button type="submit" aria-busy={busy}>
          {t("Check it")}
        </button>
      </form>
      <a href={links.lobby}>{t("Back to the lobby")}</a>
    </section>
  );
}
