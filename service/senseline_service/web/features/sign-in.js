// Signing in and out, where the service has keys.

import { Button, Form, Submit, TextField } from "../components/controls.js";
import { Dialog, openDialog } from "../components/dialog.js";
import { Trouble } from "../components/feedback.js";
import { Heading } from "../components/layout.js";
import { keyProblem } from "../lib/api.js";
import { count } from "../lib/format.js";
import { discardAll, refusedWrites, resumeWrites, waitingWrites } from "../lib/outbox.js";
import { forgetUser, key } from "../lib/session.js";
import { batch, html, useState } from "../lib/ui.js";

export function SignIn() {
  const [typed, setTyped] = useState("");
  function submit() {
    if (!/^[!-~]+$/.test(typed.trim()))
      throw new Error("That is not a key. A key starts with sl_ and has no spaces.");
    batch(() => {
      key.value = typed.trim();
      keyProblem.value = null;
    });
  }
  return html`<div class="narrow">
    <${Heading} title="Sign in" about="This service needs a key. Its operator makes one with “senseline keys create”." />
    <${Form} class="card stack" onSubmit=${submit}>
      ${key.value && html`<${Trouble} error=${keyProblem.value} />`}
      <${TextField} label="Key" type="password" wide required hint="Only this tab remembers it." value=${typed} onInput=${setTyped} />
      <div class="row"><${Submit}>Sign in<//></div>
    <//>
  </div>`;
}

/** The page is loaded anew, so that it keeps no reply and nothing to undo. */
function leave() {
  discardAll();
  forgetUser();
  history.replaceState(null, "", "#/");
  location.reload();
}

export function SignOut() {
  function ask() {
    resumeWrites();
    const unsent = waitingWrites.value.length + refusedWrites.value.length;
    if (!unsent) return leave();
    openDialog(html`<${Dialog} title="Sign out, and lose ${count(unsent, "change")}?" action="Sign out and lose them" kind="danger" onSubmit=${leave}>
      <p>The service does not have your latest changes. To keep them, cancel and wait until they are saved.</p>
    <//>`);
  }
  return html`<${Button} kind="quiet" onClick=${ask}>Sign out<//>`;
}
