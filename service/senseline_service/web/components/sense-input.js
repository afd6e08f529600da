// A field for one line's sense. Only Enter or its button saves, so nothing half typed becomes a label.

import { asName } from "../lib/format.js";
import { html, useState } from "../lib/ui.js";
import { Form, Submit } from "./controls.js";

/** What every sense field on the page offers. */
export const SenseList = ({ senses }) =>
  html`<datalist id="senses">${senses.map((sense) => html`<option key=${sense} value=${sense} />`)}</datalist>`;

export function SenseInput({ label, value, placeholder = "no label", onSave }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const changed = typed != null && asName(typed) !== (value ?? "");
  function save() {
    if (changed) onSave(asName(typed) || null);
    setTyped(null);
  }
  return html`<${Form} class="sense-input" onSubmit=${save}>
    <input aria-label=${label} list="senses" autocomplete="off" placeholder=${placeholder}
      value=${typed ?? value ?? ""} onInput=${(event) => setTyped(event.target.value)}
      onKeyDown=${(event) => event.key === "Escape" && setTyped(null)} />
    ${changed && html`<${Submit}>Save<//>`}
  <//>`;
}
