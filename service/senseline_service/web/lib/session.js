// What a tab remembers of its user.

import { effect, signal } from "./ui.js";

/** @param {Storage} storage @param {string} name */
function stored(storage, name) {
  const value = signal(storage.getItem(name) ?? "");
  effect(() => (value.value ? storage.setItem(name, value.value) : storage.removeItem(name)));
  return value;
}

// No cookie holds the key, so no other page can make the browser send it.
export const key = stored(sessionStorage, "key");
// Two people may label in two tabs of one browser.
export const annotator = stored(sessionStorage, "annotator");
/** For the page that loads next. This one shows nothing new meanwhile. */
export function forgetUser() {
  for (const name of ["key", "annotator"]) sessionStorage.removeItem(name);
}

export const chosenTheme = stored(localStorage, "theme");

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = signal(darkSystem.matches ? "dark" : "light");
darkSystem.addEventListener("change", ({ matches }) => {
  systemTheme.value = matches ? "dark" : "light";
});

export const theme = () => chosenTheme.value || systemTheme.value;

effect(() => {
  document.documentElement.style.colorScheme = theme();
});
