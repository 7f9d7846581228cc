import { useAttempt, useServerInfo } from "../calls.ts";
import { t } from "../i18n/index.ts";
import { becomeGuest, lapsed, signIn } from "../session.ts";

/** Asks for a name, or for a token where the server has no guests. */
export function NameForm() {
  const guests = useServerInfo()?.guests ?? true;
  const { busy, run } = useAttempt();
  return (
    <form
      class="name-form"
      onSubmit={(event) => {
        event.preventDefault();
        const text = String(new FormData(event.currentTarget).get("text")).trim();
        run(() => (guests ? becomeGuest(text) : signIn(text)));
      }}
    >
      {guests ? (
        <label>
          {t("Your name")}{" "}
          <input name="text" autocomplete="nickname" defaultValue={lapsed.value?.name} required />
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
  );
}
