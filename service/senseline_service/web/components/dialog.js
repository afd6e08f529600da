// One modal question at a time. Nothing that is typed in it counts until its form is sent.

import { html, signal, useId, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { Button, Form, Submit } from "./controls.js";
import { Trouble } from "./feedback.js";

const shown = signal(/** @type {unknown} */ (null));

/** @param {unknown} dialog */
export function openDialog(dialog) {
  shown.value = dialog;
}

export const DialogPlace = () => shown.value;

/** It closes once `onSubmit` has succeeded, and shows the error if that fails. */
export function Dialog({ title, action, kind, disabled, onSubmit, children }) {
  const [id, element] = [useId(), useRef(/** @type {HTMLDialogElement | null} */ (null))];
  const [error, setError] = useState(null);
  useLayoutEffect(() => element.current?.showModal(), []);

  function close() {
    element.current?.close(); // which gives the focus back
    openDialog(null);
  }

  async function submit() {
    try {
      await onSubmit();
      close();
    } catch (problem) {
      setError(problem);
    }
  }

  return html`<dialog ref=${element} aria-labelledby=${id} onCancel=${close}>
    <${Form} onSubmit=${submit} class="stack">
      <h2 id=${id}>${title}</h2>
      ${children}
      ${error && html`<${Trouble} error=${error} />`}
      <div class="row end">
        <${Button} onClick=${close}>Cancel<//>
        <${Submit} kind=${kind} disabled=${disabled}>${action}<//>
      </div>
    <//>
  </dialog>`;
}
