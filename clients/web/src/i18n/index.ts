// Translates the page's own sentences. The English text is the key, and must be a string literal:
// scripts/sentences.js finds it in the source.
import catalogues from "catalogues";
import { type ComponentChildren, Fragment, h } from "preact";
import { language } from "./language.ts";

export { language };

type Values<T = string | number> = Readonly<Record<string, T>>;

const PLACEHOLDER = /\{(\w+)\}/g;
const catalogue = catalogues.get(language);

const lookUp = (key: string, form = 0) => catalogue?.sentences.get(key)?.[form];

const fill = (text: string, values: Values) =>
  text.replace(PLACEHOLDER, (placeholder, name) => String(values[name] ?? placeholder));

/** `t("Round {number}", { number })` */
export function t(text: string, values: Values = {}): string {
  return fill(lookUp(text) || text, values);
}

/** Like `t`, for English that has several meanings: `tc("verb", "Place")`. */
export function tc(context: string, text: string, values: Values = {}): string {
  return fill(lookUp(`${context}\u0004${text}`) || text, values);
}

/** Like `t`, in the form that goes with `count`: `tn("{count} game", "{count} games", 2)`. */
export function tn(one: string, many: string, count: number, values: Values = {}): string {
  const text = lookUp(one, catalogue?.pluralForm(count)) || (count === 1 ? one : many);
  return fill(text, { count: count.toLocaleString(language), ...values });
}

/** Like `t`, with elements for values: `tx("Won by {name}", { name: <Name … /> })`. */
export function tx(text: string, values: Values<ComponentChildren>) {
  const parts = (lookUp(text) || text).split(PLACEHOLDER);
  return h(Fragment, null, ...parts.map((part, i) => (i % 2 ? values[part] : part)));
}
