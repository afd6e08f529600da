// Elements. Children that are strings become text nodes, so corpus text is never markup.

export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  fill(element, children);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), guarded(value));
    else if (key === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else if (key === "value") element.value = value;
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

// An action's failure is shown, never lost in the console.
export function guarded(action) {
  return async (event) => {
    try {
      await action(event);
    } catch (error) {
      if (error.name === "AbortError") return;
      const alert = document.getElementById("alert");
      fill(alert, problem(error, h("button.quiet", { onclick: () => fill(alert) }, "Dismiss")));
    }
  };
}

export const problem = (error, ...more) => h("p.problem", {}, error.message, " ", more);
export const notes = (texts) => texts.map((text) => h("p.note", {}, text));
export const waiting = (text) => h("p.soft", { role: "status" }, text);
export const field = (label, control, title) => h("label.field", { title }, label, control);
export const card = (title, tools, ...children) =>
  h("section.card", {}, h("div.top", {}, h("h2", {}, title), tools), children);

// `choices` are values, or [value, text] pairs.
export function select(choices, value, onchange = () => {}) {
  const options = choices.map((choice) => [choice].flat()).map(([v, text = v]) => h("option", { value: v }, text));
  return h("select", { value: value ?? "", onchange: (event) => onchange(event.target.value) }, options);
}

export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const fixed = (value, digits = 3) =>
  value == null ? "–" : (Number(value.toFixed(digits)) + 0).toFixed(digits).replace("-", "−");

export function href(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return `#${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

export function trail(...steps) {
  fill(document.getElementById("trail"), steps.map(([text, to]) => h(to ? "a" : "span", { href: to }, text)));
  document.title = [steps.at(-1)?.[0], "Senseline"].filter(Boolean).join(" · ");
}
