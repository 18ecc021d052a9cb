// The page's language. Markup names its words by catalog key: data-say for the text, and
// data-title and data-label for a tooltip and an accessible name.

import type { Param, Phrase } from "../../shared/words.js";
import { phrase, Words } from "../../shared/words.js";
import catalogs from "./*.json";

let words = new Words("en", catalogs.en);
/** The text of elements that `write` has filled. */
const written = new WeakMap<Element, Phrase>();

/** @param chosen A language, or "" for the first of the browser's that the page has. */
export function useLanguage(chosen: string) {
  const wishes = [chosen, ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  document.documentElement.lang = wishes.find((tag) => Object.hasOwn(catalogs, tag)) ?? "en";
  translate();
}

/** One for each file of words, named in its own language. */
export function languageOptions() {
  return Object.entries(catalogs).map(([lang, { language: name }]) =>
    Object.assign(new Option(name, lang), { lang }),
  );
}

export function language() {
  return document.documentElement.lang;
}

/** @param key Of a catalog's entry, or a whole phrase. */
export function say(key: string | Phrase, params?: Record<string, Param>) {
  return words.text(typeof key === "string" ? phrase(key, params) : key);
}

/** Give an element a text that follows the language from now on. */
export function write<T extends HTMLElement>(element: T, text: Phrase) {
  written.set(element, text);
  element.dataset.say = text.key;
  element.textContent = say(text);
  return element;
}

function translate() {
  words = new Words(language(), { ...catalogs.en, ...catalogs[language()] });
  const elements = document.querySelectorAll<HTMLElement>("[data-say], [data-title], [data-label]");
  for (const element of elements) {
    const { say: key, title, label } = element.dataset;
    if (key) element.textContent = say(written.get(element) ?? key);
    if (title) element.title = say(title);
    if (label) element.setAttribute("aria-label", say(label));
  }
}
