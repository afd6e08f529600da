// Buttons and fields.

import { adjust } from "../lib/address.js";
import { useAction } from "../lib/alerts.js";
import { chosenFiles } from "../lib/files.js";
import { annotator } from "../lib/session.js";
import { classes, html, useEffect, useId, useLatest, useState } from "../lib/ui.js";

/** `kind` is primary, quiet or danger. The second click of a double click does nothing. */
export function Button({ onClick, kind, children, ...rest }) {
  const [run, busy] = useAction(onClick);
  return html`<button type="button" class=${classes("button", kind)} aria-busy=${busy}
    onClick=${(event) => event.detail > 1 || run(event)} ...${rest}>${children}</button>`;
}

/** A form that is sent once, by Enter or by its button. */
export function Form({ onSubmit, children, ...rest }) {
  const [run, busy] = useAction(onSubmit);
  function submit(event) {
    event.preventDefault();
    run(event);
  }
  return html`<form onSubmit=${submit} aria-busy=${busy} ...${rest}>${children}</form>`;
}

export function Submit({ kind = "primary", children, ...rest }) {
  return html`<button type="submit" class="button ${kind}" ...${rest}>${children}</button>`;
}

/** `control` gets the attributes that tie it to its label and its hint. */
function Field({ label, hint, help, wide, control }) {
  const id = useId();
  return html`<div class=${classes("field", wide && "wide")} title=${help}>
    <label for=${id}>${label}</label>
    ${control({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
    ${hint && html`<small id="${id}-hint">${hint}</small>`}
  </div>`;
}

export function TextField({ label, hint, help, wide, value, onInput, multiline, ...rest }) {
  const control = (tie) => html`<${multiline ? "textarea" : "input"} autocomplete="off" value=${value ?? ""}
    onInput=${(event) => onInput(event.target.value)} ...${tie} ...${rest} />`;
  return html`<${Field} ...${{ label, hint, help, wide, control }} />`;
}

/** `choices` are values, or [value, text] pairs. */
export function Select({ label, hint, help, wide, choices, value, onChange }) {
  const options = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const control = (tie) => html`<select value=${String(value ?? "")} ...${tie}
    onChange=${(event) => onChange(event.target.value)}>
    ${options.map(([own, text]) => html`<option key=${own} value=${String(own)}>${text}</option>`)}
  </select>`;
  return html`<${Field} ...${{ label, hint, help, wide, control }} />`;
}

/** It looks like a button. `folder` asks for a whole folder. */
export function FileButton({ onFiles, kind, folder, multiple, children }) {
  const [run] = useAction((event) => event.target.files.length > 0 && onFiles(chosenFiles(event.target)));
  return html`<label class=${classes("button", kind)}>
    ${children}<input type="file" class="unseen" multiple=${multiple} webkitdirectory=${folder} onChange=${run} />
  </label>`;
}

export function Check({ checked, onChange, type = "checkbox", name, help, children }) {
  return html`<label class="check" title=${help}>
    <input type=${type} name=${name} checked=${checked} onChange=${(event) => onChange(event.target.checked)} />
    <span>${children}</span>
  </label>`;
}

/** A few [value, text] pairs, side by side. */
export function Segments({ label, choices, value, onChange }) {
  const id = useId();
  return html`<div class="field" role="group" aria-labelledby=${id}>
    <span id=${id}>${label}</span>
    <div class="segments">
      ${choices.map(
        ([own, text]) =>
          html`<${Button} aria-pressed=${own === value} onClick=${() => onChange(own)}>${text}<//>`,
      )}
    </div>
  </div>`;
}

/** A value once it has stopped changing. @template T @param {T} value */
export function useSettled(value, milliseconds = 250) {
  const [settled, setSettled] = useState(() => value);
  const latest = useLatest(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(() => latest.current), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** Its text is `q` in the address. Typing returns to the first page. */
export function Search({ label, query, pages = ["page"] }) {
  const first = Object.fromEntries(pages.map((name) => [name, null]));
  return html`<${TextField} type="search" label=${label} value=${query.q} onInput=${(q) => adjust({ q, ...first })} />`;
}

export function AnnotatorField() {
  function change(name) {
    annotator.value = name;
  }
  return html`<${TextField} label="Your name" help="It goes into the label log. Only this tab remembers it."
    placeholder="optional" size="12" value=${annotator.value} onInput=${change} />`;
}
