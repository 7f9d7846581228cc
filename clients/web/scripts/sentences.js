// Finds the sentences that the sources hand to t, tc, tn and tx.
import { readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { parse } from "@babel/parser";
import { traverseFast } from "@babel/types";

/** The gettext field that each leading argument fills. */
const SIGNATURES = new Map([
  ["t", ["msgid"]],
  ["tx", ["msgid"]],
  ["tc", ["msgctxt", "msgid"]],
  ["tn", ["msgid", "msgid_plural"]],
]);

const SHOWN_ATTRIBUTES = ["alt", "aria-label", "label", "placeholder", "title"];

/** The key of a sentence in a catalogue, as gettext forms it. */
export const keyOf = ({ msgctxt, msgid }) => (msgctxt ? `${msgctxt}\u0004${msgid}` : msgid);

/** Returns each area's sentences by key, and adds what cannot be translated to `problems`. */
export function findSentences(problems) {
  const areas = new Map();
  const files = readdirSync("src", { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  for (const file of files.map((each) => each.replaceAll(sep, "/")).sort()) {
    for (const sentence of sentencesIn(file, problems)) {
      const area = areas.get(areaOf(file)) ?? new Map();
      areas.set(areaOf(file), area.set(keyOf(sentence), sentence));
    }
  }
  return areas;
}

/** An area is a folder, and has a catalogue of its own. */
function areaOf(file) {
  return file.split("/").at(-2) ?? "page";
}

function sentencesIn(file, problems) {
  const plugins = file.endsWith("x") ? ["typescript", "jsx"] : ["typescript"];
  const tree = parse(readFileSync(`src/${file}`, "utf8"), { sourceType: "module", plugins });
  const sentences = [];
  traverseFast(tree, (node) => {
    const where = `src/${file}:${node.loc.start.line}`;
    if (isBareText(node)) problems.push(`${where}: this text needs t().`);
    const fields = node.type === "CallExpression" && SIGNATURES.get(node.callee.name);
    if (!fields) return;
    const entries = fields.map((field, i) => [field, literal(node.arguments[i])]);
    if (entries.every(([, text]) => text)) {
      sentences.push({ ...Object.fromEntries(entries), comments: { reference: `src/${file}` } });
    } else {
      problems.push(`${where}: ${node.callee.name}() needs its text as a string literal.`);
    }
  });
  return sentences;
}

/** Whether this is words that JSX would show in every language. Names of programs are fine. */
function isBareText({ type, name, value }) {
  const shown = type === "JSXAttribute" && SHOWN_ATTRIBUTES.includes(name.name);
  const text = type === "JSXText" ? value : shown && literal(value);
  return !!text && /\p{L}{2}/u.test(text) && !text.trim().startsWith("rapsheet");
}

/** The value of a string literal, or of several joined with +. */
function literal(node) {
  if (node?.type === "StringLiteral") return node.value;
  if (node?.type !== "BinaryExpression" || node.operator !== "+") return undefined;
  const parts = [literal(node.left), literal(node.right)];
  return parts.includes(undefined) ? undefined : parts.join("");
}
