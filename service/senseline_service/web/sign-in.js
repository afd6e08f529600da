// Shown in place of any view that needs a key.

import { key, setKey } from "./api.js";
import { card, field, h, problem } from "./dom.js";

export function signIn(error, retry) {
  const refused = key() && problem(error);
  setKey(null);
  const input = h("input", { type: "password", required: true, size: 52, pattern: " *sl_[0-9a-f]+ *", title: "A key starts with sl_" });
  const onsubmit = (event) => (event.preventDefault(), setKey(input.value.trim()), retry());
  return card("Sign in", null, refused,
    h("form.row", { onsubmit }, field("key", input), h("button.primary", {}, "Sign in")),
    h("p.soft", {}, "Whoever runs this service makes a key with ", h("code", {}, "senseline keys create NAME"), ". Only this tab remembers it."));
}
