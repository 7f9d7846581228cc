import catalogues from "catalogues";

const KEY = "rapsheet.language";
const PARAMETER = "lang";

export const languages = ["en", ...catalogues.keys()];

/** The page's language. It is settled as the page loads, so that constants can be translated. */
export const language =
  [new URLSearchParams(location.search).get(PARAMETER), stored(), ...navigator.languages]
    .flatMap((tag) => (tag ? [tag, tag.replace(/-.*/, "")] : []))
    .find((tag) => languages.includes(tag)) ?? "en";

/** Remembers the choice, and loads the page again. */
export function switchLanguage(choice: string) {
  const address = new URL(location.href);
  try {
    localStorage.setItem(KEY, choice);
    address.searchParams.delete(PARAMETER);
  } catch {
    address.searchParams.set(PARAMETER, choice); // storage is forbidden
  }
  history.replaceState(null, "", address);
  location.reload();
}

function stored() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}
