import { App } from "./features/app.js";
import { resumeWrites } from "./lib/outbox.js";
import { html } from "./lib/ui.js";
import { render } from "./vendor/preact.js";

resumeWrites();
render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
