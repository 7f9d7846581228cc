import { SignInButton } from "../account/SignInButton.tsx";
import { useAttempt, useServerInfo } from "../calls.ts";
import { t } from "../i18n/index.ts";
import { links } from "../routes.ts";
import { becomeGuest, enter, lapsed } from "../session.ts";

/** Asks for a name, or for a token where the server has neither guests nor a sign-in. */
export function NameForm() {
  const info = useServerInfo();
  const guests = info?.guests ?? true;
  const { busy, run } = useAttempt();
  return (
    <div class="ways-in">
      {(guests || !info?.issuerClientId) && (
        <form
          class="name-form"
          onSubmit={(event) => {
            event.preventDefault();
            const text = String(new FormData(event.currentTarget).get("text")).trim();
            run(() => (guests ? becomeGuest(text) : enter({ token: text })));
          }}
        >
          {guests ? (
            <label>
              {t("Your name")}{" "}
              <input
                name="text"
                autocomplete="nickname"
                defaultValue={lapsed.value?.name}
                required
              />
            </label>
          ) : (
            <label>
              {t("Your token")} <input name="text" type="password" required />
            </label>
          )}
          <button type="submit" aria-busy={busy}>
            {t("Come in")}
          </button>
        </form>
      )}
      <p class="buttons">
        <a href={links.code()}>{t("Played before? Enter a code")}</a>
        {info?.issuerClientId && <SignInButton info={info} quiet={guests} />}
      </p>
    </div>
  );
}
