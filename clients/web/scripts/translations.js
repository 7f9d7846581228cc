// Checks the catalogues against the sources. With --update, first adds new sentences to them
// and drops those that are no longer used.
import { rmSync } from "node:fs";
import { pathOf, readLanguages, writeCatalogue } from "./catalogues.js";
import { findSentences, keyOf } from "./sentences.js";

const problems = [];
const wanted = findSentences(problems);
if (process.argv.includes("--update")) readLanguages().forEach(update);
readLanguages().forEach(check);
if (problems.length) {
  console.error(problems.join("\n"));
  console.error("`npm run translations` updates the catalogues. Then fill in each empty msgstr.");
  process.exitCode = 1;
}

function update(language) {
  const translated = [...language.areas.values()].flat().filter(({ msgstr }) => msgstr[0]);
  const known = new Map(translated.map((entry) => [keyOf(entry), entry]));
  for (const area of language.areas.keys()) {
    if (!wanted.has(area)) rmSync(pathOf(language.code, area));
  }
  for (const [area, sentences] of wanted) {
    const entries = [...sentences].map(([key, sentence]) => {
      const old = known.get(key);
      const length = sentence.msgid_plural ? language.formCount : 1;
      const msgstr = Array.from({ length }, (_, form) => old?.msgstr[form] ?? "");
      return { ...sentence, msgstr, comments: { ...old?.comments, ...sentence.comments } };
    });
    writeCatalogue(language, area, entries);
  }
}

function check({ code, areas, formCount }) {
  const seen = new Map();
  for (const area of new Set([...wanted.keys(), ...areas.keys()])) {
    const missing = new Map(wanted.get(area));
    const report = ({ msgid }, what) => problems.push(`${pathOf(code, area)}: "${msgid}" ${what}.`);
    for (const entry of areas.get(area) ?? []) {
      const key = keyOf(entry);
      const fault = faultOf(entry, missing.get(key), formCount);
      const other = seen.get(key);
      if (fault) report(entry, fault);
      else if (!other) seen.set(key, { area, text: entry.msgstr.join() });
      else if (other.text !== entry.msgstr.join()) {
        report(entry, `differs in ${other.area}.po. Agree on one translation, or use tc()`);
      }
      missing.delete(key);
    }
    for (const sentence of missing.values()) report(sentence, "is missing");
  }
}

function faultOf({ msgid_plural, msgstr, comments }, sentence, formCount) {
  if (!sentence || sentence.msgid_plural !== msgid_plural) return "is no longer in the sources";
  if (msgstr.filter(Boolean).length !== (msgid_plural ? formCount : 1)) return "is not translated";
  if (comments?.flag?.includes("fuzzy")) return "is marked as fuzzy";
  // A plural form may spell its count out: "one game".
  const placeholders = (text) =>
    [...new Set(text.match(/\{\w+\}/g))]
      .filter((name) => !msgid_plural || name !== "{count}")
      .sort()
      .join(" ");
  const expected = placeholders(msgid_plural ?? sentence.msgid);
  if (msgstr.some((text) => placeholders(text) !== expected)) {
    return `must have exactly these placeholders: ${expected || "none"}`;
  }
}
