// Asked for when the service has keys.

import { Form, Submit, TextField } from "../components/controls.js";
import { Trouble } from "../components/feedback.js";
import { Heading } from "../components/layout.js";
import { keyProblem } from "../lib/api.js";
import { key } from "../lib/session.js";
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
