// Each step of the history keeps its scroll position. The browser's own restoring comes before the data does.

const PATIENCE = 10_000;
const INTERACTIONS = ["wheel", "touchstart", "keydown", "pointerdown"];

let restoring = new AbortController();
let step = "";

function restore(top) {
  const { signal } = restoring;
  const growth = new ResizeObserver(() => scrollTo(0, top));
  growth.observe(document.body);
  signal.addEventListener("abort", () => growth.disconnect());
  for (const name of INTERACTIONS) addEventListener(name, () => restoring.abort(), { signal, passive: true });
  AbortSignal.timeout(PATIENCE).addEventListener("abort", () => restoring.abort(), { signal });
}

function arrive() {
  restoring.abort();
  restoring = new AbortController();
  const known = history.state?.step;
  step = known ?? `scroll/${Math.random()}`;
  if (known) {
    restore(Number(sessionStorage.getItem(step)));
  } else {
    history.replaceState({ step }, "");
    restoring.abort();
  }
  return Boolean(known);
}

function remember() {
  if (restoring.signal.aborted && history.state?.step === step) sessionStorage.setItem(step, String(scrollY));
}

history.scrollRestoration = "manual";
arrive();
addEventListener("scroll", remember, { passive: true });
addEventListener("hashchange", ({ oldURL, newURL }) => {
  const returned = arrive();
  if (!returned && oldURL.split("?")[0] !== newURL.split("?")[0]) scrollTo(0, 0);
  remember();
});
