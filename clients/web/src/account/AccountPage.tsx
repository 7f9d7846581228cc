import { useState } from "preact/hooks";
import { useLoaded, useServerInfo } from "../calls.ts";
import { t } from "../i18n/index.ts";
import { NameForm } from "../lobby/NameForm.tsx";
import { ForgetMe } from "../lobby/SignOut.tsx";
import { links } from "../routes.ts";
import { type Player, player, reloadPlayer, signOut, signOutEverywhere } from "../session.ts";
import { Action } from "../ui/Action.tsx";
import { useTitle } from "../ui/browser.ts";
import { Pending } from "../ui/Pending.tsx";
import { RecoveryCode, TransferCode } from "./Codes.tsx";
import { SignInButton } from "./SignInButton.tsx";

export function AccountPage() {
  useTitle(t("Account"));
  if (player.value) return <Account me={player.value} />;
  return (
    <section class="card sheet">
      <h1>{t("Account")}</h1>
      <NameForm />
    </section>
  );
}

function Account({ me }: { me: Player }) {
  const [signOuts, setSignOuts] = useState(0);
  const info = useServerInfo();
  const { value: account, error } = useLoaded(
    async () => ({ ...(await reloadPlayer()), signOuts }),
    [signOuts],
  );
  if (!account) return <Pending error={error} />;
  const everywhere = () => signOutEverywhere().then(() => setSignOuts(signOuts + 1));
  const canReturn = account.hasSignIn || account.hasRecoveryCode;
  return (
    <section class="card sheet account">
      <h1>{t("Account")}</h1>
      {/* A sign-out ends the codes that these show. */}
      <TransferCode key={`transfer ${account.signOuts}`} />
      {me.renewAt && (
        <RecoveryCode key={`recovery ${account.signOuts}`} exists={account.hasRecoveryCode} />
      )}
      {info?.issuerClientId && (
        <section aria-label={t("Sign-in")}>
          <h2>{t("Sign-in")}</h2>
          {account.hasSignIn ? (
            <p>{t("Your sign-in opens this account on any device.")}</p>
          ) : (
            <>
              <p>
                {t(
                  "Sign in, to open this account on any device. You keep your games and ratings, and others then see the name of your sign-in.",
                )}
              </p>
              <p class="buttons">
                <SignInButton info={info} />
              </p>
            </>
          )}
        </section>
      )}
      <section aria-label={t("Signing out")}>
        <h2>{t("Signing out")}</h2>
        <p role="status">
          {account.signOuts
            ? t("Every other device is signed out. Your codes have ended, the recovery code too.")
            : t(
                "If you have lost a device or a code, sign out everywhere. Only this browser stays.",
              )}
        </p>
        <p class="buttons">
          <Action quiet confirm={t("End all your codes too?")} run={everywhere}>
            {t("Sign out everywhere")}
          </Action>
          <Action
            quiet
            confirm={canReturn ? undefined : t("You need a code to come back. Sign out?")}
            run={signOut}
          >
            {t("Sign out here")}
          </Action>
          {me.renewAt && account.hasSignIn && <ForgetMe />}
        </p>
      </section>
      <p class="buttons">
        <a href={links.lobby}>{t("Back to the lobby")}</a>
        <a href={links.code()}>{t("Enter a code")}</a>
      </p>
    </section>
  );
}
