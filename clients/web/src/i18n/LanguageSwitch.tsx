import { t } from "./index.ts";
import { language, languages, switchLanguage } from "./language.ts";

/** Each language is named in itself, so that its speakers find it. */
export function LanguageSwitch() {
  return (
    <span class="language" data-code={language}>
      <select
        aria-label={t("Language")}
        value={language}
        onChange={(event) => switchLanguage(event.currentTarget.value)}
      >
        {languages.map((code) => (
          <option key={code} value={code} lang={code}>
            {new Intl.DisplayNames(code, { type: "language" }).of(code)}
          </option>
        ))}
      </select>
    </span>
  );
}
