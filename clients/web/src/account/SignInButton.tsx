import type { GetServerInfoResponse } from "@rapsheet/client";
import { t } from "../i18n/index.ts";
import { Action } from "../ui/Action.tsx";
import { beginSignIn } from "./signIn.ts";

export function SignInButton({ info, quiet }: { info: GetServerInfoResponse; quiet?: boolean }) {
  return (
    <Action quiet={quiet} run={() => beginSignIn(info)}>
      {t("Sign in")}
    </Action>
  );
}
