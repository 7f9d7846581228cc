import { t } from "../i18n/index.ts";
import { LanguageSwitch } from "../i18n/LanguageSwitch.tsx";
import { links } from "../routes.ts";
import { player } from "../session.ts";
import { ActionSlot } from "./ActionBar.tsx";
import { siteName } from "./browser.ts";
import { IsolatedName } from "./Names.tsx";
import { useStore } from "./store.ts";

export function Masthead() {
  const me = useStore(player);
  return (
    <header class="masthead">
      <a class="brand" href={links.lobby} aria-label={t("{site}: the lobby", { site: siteName })}>
        <img src="icon.svg" alt="" />
        <span translate={false}>{siteName}</span>
      </a>
      <ActionSlot />
      {me && (
        <a class="me" href={links.player(me.id)}>
          <IsolatedName name={me.name} />
        </a>
      )}
      <LanguageSwitch />
    </header>
  );
}
