// Reads and writes the gettext catalogues, src/locales/LANGUAGE/AREA.po.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { po } from "gettext-parser";
import { keyOf } from "./sentences.js";

const ROOT = "src/locales";
/** For a language's first catalogue. Its translator changes this if the language differs. */
const USUAL_PLURALS = "nplurals=2; plural=(n != 1);";
/** The formula is C, which JavaScript reads alike. */
const PLURAL_FORMS = /^nplurals=(\d); *plural=([n\d\s%<>=!&|?:()]+);?$/;

export const pathOf = (language, area) => `${ROOT}/${language}/${area}.po`;

/** Returns every language, with its plural rule and each area's entries. */
export function readLanguages() {
  const folders = readdirSync(ROOT, { withFileTypes: true }).filter((each) => each.isDirectory());
  return folders.map(({ name }) => readLanguage(name));
}

function readLanguage(code) {
  const areas = new Map();
  let pluralForms = USUAL_PLURALS;
  for (const file of readdirSync(`${ROOT}/${code}`).sort()) {
    if (!file.endsWith(".po")) continue;
    const { headers, translations } = po.parse(readFileSync(`${ROOT}/${code}/${file}`, "utf8"));
    const entries = Object.values(translations).flatMap(Object.values);
    areas.set(file.slice(0, -".po".length), entries.filter(keyOf));
    const stated = headers?.["Plural-Forms"];
    if (stated && stated !== USUAL_PLURALS) pluralForms = stated;
  }
  const [, formCount, formula] = PLURAL_FORMS.exec(pluralForms) ?? [];
  if (!formula) throw new Error(`${ROOT}/${code}: cannot read "Plural-Forms: ${pluralForms}".`);
  return { code, areas, pluralForms, formCount: Number(formCount), formula };
}

export function writeCatalogue({ code, pluralForms }, area, entries) {
  const headers = {
    Language: code,
    "Content-Type": "text/plain; charset=utf-8",
    "Plural-Forms": pluralForms,
  };
  const translations = {};
  for (const entry of entries) {
    translations[entry.msgctxt ?? ""] ??= {};
    translations[entry.msgctxt ?? ""][entry.msgid] = entry;
  }
  const text = po.compile({ headers, translations }, { foldLength: 0 }).toString();
  writeFileSync(pathOf(code, area), `${text.trimEnd()}\n`);
}

/** An esbuild plugin for the module "catalogues", which holds the areas that are `wanted`. */
export const bundleCatalogues = (wanted) => ({
  name: "catalogues",
  setup(build) {
    const namespace = "catalogues";
    build.onResolve({ filter: /^catalogues$/ }, ({ path }) => ({ path, namespace }));
    build.onLoad({ filter: /^/, namespace }, () => {
      const languages = readLanguages();
      return {
        contents: `export default new Map([${languages.map((each) => asSource(each, wanted))}]);`,
        watchFiles: languages.flatMap(({ code, areas }) =>
          [...areas.keys()].map((area) => pathOf(code, area)),
        ),
      };
    });
  },
});

function asSource({ code, areas, formula }, wanted) {
  const entries = [...areas]
    .flatMap(([area, all]) => (wanted(area) ? all : []))
    .map((entry) => [keyOf(entry), entry.msgstr]);
  const sentences = `new Map(${JSON.stringify(entries)})`;
  return `["${code}", { pluralForm: (n) => Number(${formula}), sentences: ${sentences} }]`;
}
