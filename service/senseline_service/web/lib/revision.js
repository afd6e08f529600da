// Counts this tab's changes to what the service holds, so that views know when to ask again.

import { signal } from "./ui.js";

export const revision = signal(0);

export function refresh() {
  revision.value++;
}

// Another tab may have changed something.
addEventListener("focus", refresh);
