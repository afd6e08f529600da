// Every view has an address after the #. A view is a module with `show(main, {id, query, signal})`.

import { key, setKey, startView } from "./api.js";
import { fill, h, problem, trail, waiting } from "./dom.js";
import { signIn } from "./sign-in.js";

const VIEWS = [
  [/^\/?$/, "start"],
  [/^\/datasets\/(\w+)$/, "dataset"],
  [/^\/experiments\/(\w+)$/, "compare"],
  [/^\/experiments\/(\w+)\/word$/, "word"],
  [/^\/experiments\/(\w+)\/line$/, "line"],
  [/^\/taggers\/(\w+)$/, "label"],
];

const signOut = document.getElementById("sign-out");

async function route() {
  signOut.hidden = !key();
  const [path, search] = location.hash.slice(1).split("?");
  const [signal, main] = [startView(), document.querySelector("main")];
  main.querySelectorAll(".js-plotly-plot").forEach((plot) => window.Plotly.purge(plot));
  document.getElementById("tip").hidden = true;
  fill(document.getElementById("alert"));
  const page = h("div", {}, waiting("Loading…"));
  fill(main, page).focus();
  trail();
  try {
    const [pattern, name] = VIEWS.find(([pattern]) => pattern.test(path)) ?? [];
    if (!name) throw new Error("There is no such page.");
    const view = await import(`./views/${name}.js`);
    const query = Object.fromEntries(new URLSearchParams(search));
    if (!signal.aborted) await view.show(page, { id: path.match(pattern)[1], query, signal });
  } catch (error) {
    if (signal.aborted) return;
    fill(page, error.status === 401 ? signIn(error, route) : problem(error, h("a", { href: "#/" }, "Back to the start")));
    page.querySelector("input")?.focus();
    signOut.hidden = !key();
  }
}

signOut.addEventListener("click", () => (setKey(null), route()));
addEventListener("hashchange", route);
route();
