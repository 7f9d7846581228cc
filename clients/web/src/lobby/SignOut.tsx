import { useState } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { deletePlayer, type Player, signOut } from "../session.ts";
import { Action } from "../ui/Action.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { deletedPlayer } from "../ui/words.ts";

/** Signs a player out. A guest may have no way back in, so is offered to be erased instead. */
export function SignOut({ me }: { me: Player }) {
  if (me.renewAt && !me.hasSignIn) return <ForgetMe />;
  return (
    <Action quiet run={signOut}>
      {t("Sign out")}
    </Action>
  );
}

export function ForgetMe() {
  const [asking, setAsking] = useState(false);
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
              "You lose your games, your ratings and your progress in the campaign, on every device. A game that you are playing counts as lost.",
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
            <Action run={() => deletePlayer().finally(close)}>{t("Forget me for good")}</Action>
          </p>
        </Dialog>
      )}
    </>
  );
}
