// A form for a grid, from the declarations of /v1/methods. It keeps what was typed, and `specOf` reads that.

import { Button, Check, Select, TextField } from "../../components/controls.js";
import { kindOf, parseOption } from "../../lib/options.js";
import { html, useState } from "../../lib/ui.js";

const FIRST = ["name", "weighting", "window", "model", "criterion", "layer", "variable", "k"];

/** @type {(typed: Record<string, any>, options: Option[]) => Record<string, unknown>} */
export function specOf(typed, options) {
  const given = options.filter(({ name }) => typed[name]?.length);
  const value = (option) =>
    Array.isArray(typed[option.name]) ? typed[option.name] : parseOption(typed[option.name], option);
  return Object.fromEntries(given.map((option) => [option.name, value(option)]));
}

/** @param {{option: Option, value: any, onChange: (value: unknown) => void}} props */
function Control({ option: { name, help, schema, default: initial }, value, onChange }) {
  const [{ choices }, label] = [kindOf(schema), name.replaceAll("_", " ")];
  if (schema.enum && FIRST.includes(name)) {
    const ticked = value ?? [initial];
    const toggle = (choice) => (on) =>
      onChange(choices.filter((own) => (own === choice ? on : ticked.includes(own))));
    return html`<fieldset title=${help}><legend>${label}</legend><div class="row">
      ${choices.map((choice) => html`<${Check} checked=${ticked.includes(choice)} onChange=${toggle(choice)}>${choice}<//>`)}
    </div></fieldset>`;
  }
  const values = choices.length ? ` Values: ${choices.join(", ")}.` : "";
  return html`<${TextField} label=${label} help=${help + values} placeholder=${initial ?? ""} value=${value} onInput=${onChange} />`;
}

export function OptionFields({ options, typed, onChange }) {
  const control = (option) => html`<${Control} key=${option.name} option=${option} value=${typed[option.name]}
    onChange=${(value) => onChange({ ...typed, [option.name]: value })} />`;
  const rest = options.filter(({ name }) => !FIRST.includes(name));
  return html`
    <div class="fields">${options.filter(({ name }) => FIRST.includes(name)).map(control)}</div>
    ${rest.length > 0 && html`<details><summary>More options</summary><div class="fields">${rest.map(control)}</div></details>`}`;
}

/** Models or algorithms. `skipped` names the options that the experiment sets for all of them. */
export function BlockList({ noun, methods, blocks, skipped = [], onChange }) {
  const [type, setType] = useState(methods[0].name);
  function block(typed, i) {
    const { help, options } = methods.find(({ name }) => name === typed.type);
    return html`<fieldset class="block">
      <legend>${typed.type} <${Button} kind="quiet" aria-label="Remove ${typed.type}" onClick=${() => onChange(blocks.toSpliced(i, 1))}>Remove<//></legend>
      <div class="stack">
        <p class="soft">${help}</p>
        <${OptionFields} options=${options.filter(({ name }) => !skipped.includes(name))} typed=${typed} onChange=${(own) => onChange(blocks.with(i, own))} />
      </div>
    </fieldset>`;
  }
  return html`${blocks.map(block)}
    <div class="fields">
      <${Select} label="Another ${noun}" choices=${methods.map(({ name }) => name)} value=${type} onChange=${setType} />
      <${Button} onClick=${() => onChange([...blocks, { type }])}>Add ${noun}<//>
    </div>`;
}
