// Groups of lines that may have a sense which the word does not have yet.

import { Button } from "../../components/controls.js";
import { openDialog } from "../../components/dialog.js";
import { Passage } from "../../components/passage.js";
import { effectsSince, withLatestSenses } from "../../lib/edits.js";
import { count } from "../../lib/format.js";
import { useGet } from "../../lib/resource.js";
import { html } from "../../lib/ui.js";
import { SenseDialog } from "./dialogs.js";

const SHOWN = 3;

export function Candidates({ word: { dataset, source, names, edit } }) {
  const { data, since } = useGet(
    `${source.path}/new-senses`,
    { lemma: source.lemma, limit: 3 },
    { stamp: source.since },
  );
  const groups = (data?.items ?? [])
    .map((group) => ({
      ...group,
      lines: withLatestSenses(group.lines.slice(0, SHOWN), effectsSince(dataset, since)),
    }))
    .filter(({ lines }) => lines.every((line) => line.sense == null));
  if (!groups.length) return null;
  const name = (lines) => () =>
    openDialog(
      html`<${SenseDialog} title="A new sense for these lines" names=${names} onSave=${(own) => edit.label(lines, own)} />`,
    );
  return html`<details class="card">
    <summary>${count(groups.length, "group")} of lines that may fit none of these senses</summary>
    <div class="sense-columns">
      ${groups.map(
        ({ lines, n_lines: size }) => html`<div class="stack tight">
          <p class="soft">${count(size, "line")}</p>
          <ul class="examples">${lines.map((line) => html`<li><${Passage} line=${line} /></li>`)}</ul>
          <div class="row"><${Button} onClick=${name(lines)}>Make a sense of these<//></div>
        </div>`,
      )}
    </div>
  </details>`;
}
