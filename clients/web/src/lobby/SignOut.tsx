import { useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { type Player, signOut } from "../session.ts";
import { Action } from "../ui/Action.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { deletedPlayer } from "../ui/words.ts";

/** Signs a player out. A guest has no way back in, so is erased, and is asked first. */
export function SignOut({ me }: { me: Player }) {
  const [asking, setAsking] = useState(false);
  if (!me.renewAt) {
    return (
      <Action quiet run={signOut}>
        {t("Sign out")}
      </Action>
    );
  }
  const close = () => setAsking(false);
  return (
    <>
      <button type="button" class="quiet" data-harmless onClick={() => setAsking(true)}>
        {t("Forget me")}
      </button>
      {asking && (
        <Dialog title={t("Forget you for good?")} onClose={close}>
          <p>
            {t(
              "You lose your games, your ratings and your progress in the campaign. A game that you are playing counts as lost.",
            )}
          </p>
          <p>
            {t(
              "Your name is erased, and others see “{label}” in its place. This cannot be undone.",
              {
                label: deletedPlayer,
              },
            )}
          </p>
          <p class="buttons">
            <Action run={() => signOut().finally(close)}>{t("Forget me for good")}</Action>
          </p>
        </Dialog>
      )}
    </>
  );
}
