import { timestampMs } from "@bufbuild/protobuf/wkt";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api.ts";
import { useLoaded } from "../calls.ts";
import { baseUrl } from "../connection.ts";
import { t } from "../i18n/index.ts";
import { links } from "../routes.ts";
import { Action } from "../ui/Action.tsx";
import { download, siteName } from "../ui/browser.ts";
import { Copyable } from "../ui/Copyable.tsx";

export function TransferCode() {
  const [made, setMade] = useState<{ code: string; millis: number }>();
  useEffect(() => {
    const timer = made && setTimeout(setMade, made.millis, undefined);
    return () => clearTimeout(timer);
  }, [made]);
  async function make() {
    const { code, expireTime } = await api.players.createTransferCode({});
    const now = (await api.getServerClock()).now();
    setMade({ code, millis: (expireTime ? timestampMs(expireTime) : now) - now });
  }
  const link = made && new URL(links.code(made.code), baseUrl).href;
  return (
    <section aria-label={t("Play on another device")}>
      <h2>{t("Play on another device")}</h2>
      <p>{t("A transfer code opens your account there once, within ten minutes.")}</p>
      {made && link && (
        <>
          <QrCode text={link} />
          <ShownCode code={made.code} />
          <Copyable label={t("Or open this link there")} text={link} />
        </>
      )}
      <p class="buttons">
        <Action quiet={!!made} run={make}>
          {made ? t("Make another") : t("Make a transfer code")}
        </Action>
      </p>
    </section>
  );
}

export function RecoveryCode({ exists }: { exists: boolean }) {
  const [code, setCode] = useState("");
  const replaces = exists || !!code;
  const save = () => download("recovery-code.txt", `${code}\n\n${siteName}\n${baseUrl}\n`);
  return (
    <section aria-label={t("Recovery code")}>
      <h2>{t("Recovery code")}</h2>
      <p>
        {code
          ? t("Keep it in a safe place, such as a password manager. It is not shown again.")
          : exists
            ? t("You have one. It works until you replace it.")
            : t("You have none. It brings your account back if this browser forgets you.")}
      </p>
      {code && <ShownCode code={code} />}
      <p class="buttons">
        {code && (
          <button type="button" onClick={save}>
            {t("Save as a file")}
          </button>
        )}
        <Action
          quiet={replaces}
          confirm={replaces ? t("End the old code?") : undefined}
          run={async () => setCode((await api.players.createRecoveryCode({})).code)}
        >
          {replaces ? t("Replace it") : t("Make a recovery code")}
        </Action>
      </p>
    </section>
  );
}

function ShownCode({ code }: { code: string }) {
  return (
    <>
      <p class="code" role="status" translate={false}>
        {code}
      </p>
      <p class="warning">
        {t("Never pass a code on, not even to staff. Whoever has it can take your account.")}
      </p>
    </>
  );
}

function QrCode({ text }: { text: string }) {
  const { value } = useLoaded(async () => (await import("./qr.ts")).qrPath(text), [text]);
  const size = value?.size ?? 1;
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={t("The link as a QR code")}
    >
      <path d={value?.path} />
    </svg>
  );
}
