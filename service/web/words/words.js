// The page's language.

import { browser } from "../client/memory.js";
import en from "./en.js";
import fr from "./fr.js";

export const LANGUAGES = { en, fr };

const wished = [browser.get("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
let current = wished.find((tag) => tag in LANGUAGES) ?? "en";

export const language = () => current;

export function speak(tag) {
  current = tag;
  browser.set("language", tag);
}

/** Undefined for a code that a later server has added. A pair is a singular and a plural of `n`. */
export function t(key, values = {}) {
  let phrase = LANGUAGES[current][key];
  if (Array.isArray(phrase)) {
    phrase = phrase[new Intl.PluralRules(current).select(values.n) === "one" ? 0 : 1];
  }
  return phrase?.replace(/\{(\w+)\}/g, (_, name) => isolated(String(values[name])));
}

export const listed = (items) => new Intl.ListFormat(current).format(items.map(isolated));

export function measured(number, unit, unitDisplay = "long") {
  return new Intl.NumberFormat(current, { style: "unit", unit, unitDisplay }).format(number);
}

export function duration(seconds) {
  return seconds % 60 ? measured(seconds, "second") : measured(seconds / 60, "minute");
}

// Right-to-left text in a name or an answer must not reorder the sentence round it.
function isolated(text) {
  return /[\u0590-\u08ff\u202a-\u202e\u2066-\u2069]/.test(text) ? `\u2068${text}\u2069` : text;
}
