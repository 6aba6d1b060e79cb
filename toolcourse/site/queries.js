// Stands in Pagefind's place, and tidies each query first. Pagefind wants every word in a section,
// and shortens a word that it lacks until something matches. People paste whole errors.

import * as pagefind from "./pagefind.js.core.js";
export * from "./pagefind.js.core.js";

const PATH = /\([^()]*[\\/][^()]*\)|\S*[\\/]\S*[\\/]\S*/g;
const QUOTED = /(['"`]).*?\1/g;
const LONGEST_ENDING = 3; // such as -ing, or a Korean particle
const address = new URL(`words-${document.documentElement.lang}.json`, import.meta.url);
let vocabulary;

// The word as the site has it, or nothing if the site has no such word.
function known(word, words) {
  const plain = word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  if (!plain) return [];
  if (words.some((each) => each.startsWith(plain))) return [word];
  const shortest = Math.max(/^[a-z]/.test(plain) ? 4 : 2, plain.length - LONGEST_ENDING);
  for (let length = plain.length - 1; length >= shortest; length--) {
    if (words.includes(plain.slice(0, length))) return [plain.slice(0, length)];
  }
  return [];
}

const tidied = (find) => async (query, options) => {
  const words = await (vocabulary ??= fetch(address).then((reply) => reply.json()));
  const text = query ?? "";
  const withoutPaths = text.replace(PATH, " ");
  for (const attempt of new Set([withoutPaths, withoutPaths.replace(QUOTED, " "), text])) {
    const kept = attempt.split(/\s+/).flatMap((word) => known(word, words));
    const found = kept.length && (await find(kept.join(" "), options));
    if (found?.results?.length) return found;
  }
  return { results: [] };
};

export const search = tidied(pagefind.search);

export function createInstance(options) {
  const instance = pagefind.createInstance(options);
  return { ...instance, search: tidied(instance.search) };
}
