// Renaming and deleting a dataset or a job.

import { patch, remove } from "../lib/api.js";
import { refresh } from "../lib/revision.js";
import { html, useState } from "../lib/ui.js";
import { Button, TextField } from "./controls.js";
import { Dialog, openDialog } from "./dialog.js";

function RenameDialog({ path, name }) {
  const [typed, setTyped] = useState(name);
  const rename = () => patch(path, { name: typed.trim() }).then(refresh);
  return html`<${Dialog} title="Rename “${name}”" action="Rename" disabled=${!typed.trim()} onSubmit=${rename}>
    <${TextField} label="Name" wide value=${typed} onInput=${setTyped} onFocus=${(event) => event.target.select()} />
  <//>`;
}

export function Rename({ path, name }) {
  const ask = () => openDialog(html`<${RenameDialog} path=${path} name=${name} />`);
  return html`<${Button} kind="quiet" aria-label="Rename ${name}" onClick=${ask}>Rename<//>`;
}

export function Delete({ path, name, loses, onDeleted = refresh }) {
  const confirmed = () => remove(path).then(onDeleted);
  const dialog = html`<${Dialog} title="Delete “${name}”?" action="Delete" kind="danger" onSubmit=${confirmed}>
    <p>${loses} This cannot be undone.</p>
  <//>`;
  return html`<${Button} kind="quiet" aria-label="Delete ${name}" onClick=${() => openDialog(dialog)}>Delete<//>`;
}

/** @param {{dataset: Dataset, onDeleted?: () => void}} props */
export function DatasetActions({ dataset, onDeleted }) {
  const target = { path: `/datasets/${dataset.id}`, name: dataset.name };
  return html`<${Rename} ...${target} />
    <${Delete} ...${target} loses="Its labels, senses and experiments go with it." onDeleted=${onDeleted} />`;
}
