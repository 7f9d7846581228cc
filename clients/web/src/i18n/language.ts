import catalogues from "catalogues";
import { readStored, writeStored } from "../ui/browser.ts";

const KEY = "rapsheet.language";
const PARAMETER = "lang";

export const languages = ["en", ...catalogues.keys()];

/** The page's language. It is settled as the page loads, so that constants can be translated. */
export const language =
  [new URLSearchParams(location.search).get(PARAMETER), readStored(KEY), ...navigator.languages]
    .flatMap((tag) => (tag ? [tag, tag.replace(/-.*/, "")] : []))
    .find((tag) => languages.includes(tag)) ?? "en";

/** Remembers the choice, and loads the page again. */
export function switchLanguage(choice: string) {
  const address = new URL(location.href);
  if (writeStored(KEY, choice)) address.searchParams.delete(PARAMETER);
  else address.searchParams.set(PARAMETER, choice);
  history.replaceState(null, "", address);
  location.reload();
}
