// The lines of the Senses view, with what can be done to one, and those that fit no sense.

import { Button } from "../../components/controls.js";
import { openDialog } from "../../components/dialog.js";
import { Trouble } from "../../components/feedback.js";
import { Card } from "../../components/layout.js";
import { Passage, Sentence } from "../../components/passage.js";
import { adjust } from "../../lib/address.js";
import { effectsSince, withLatestSenses } from "../../lib/edits.js";
import { count, percent } from "../../lib/format.js";
import { useGet } from "../../lib/resource.js";
import { html, signal, useId, useRef, useState } from "../../lib/ui.js";
import { SenseDialog } from "./dialogs.js";

const PAGE = 8;
const IN_A_GROUP = 3;

export const dragged = signal(/** @type {Line | null} */ (null));
const drag = (line) => Object.assign(dragged, { value: line });

/** An edit of a sense. It waits until the page shows the last one, and meanwhile keeps the focus. */
export const Action = ({ word, onClick, children, ...rest }) =>
  html`<${Button} aria-disabled=${word.busy} onClick=${word.busy ? undefined : onClick} ...${rest}>${children}<//>`;

/** @type {(word: WordProps, title: string, lines: Line[]) => void} */
function askNewSense({ senses, edit }, title, lines) {
  openDialog(
    html`<${SenseDialog} title=${title} senses=${senses} onSave=${({ name }) => edit.label(lines, name, senses)} />`,
  );
}

/**
 * A line's `sense` is its label. `under` is the sense that it is shown under, if any.
 * @param {{word: WordProps, line: Line, under?: EntrySense, children?: (describedBy: string) => unknown}} props
 */
export function Item({ word, line, under, children }) {
  const [open, setOpen] = useState(false);
  const [id, labelled] = [useId(), line.sense != null];
  const give = (name) => () => word.edit.label([line], name, word.senses);
  return html`<li data-line=${line.id} draggable onDragStart=${() => drag(line)} onDragEnd=${() => drag(null)}>
    <p id=${id}><${"whole" in line ? Sentence : Passage} line=${line} />${line.citation && html` <cite>${line.citation}</cite>`}</p>
    <div class="line-actions">
      ${
        under &&
        html`<${Button} kind="quiet" aria-describedby=${id} aria-pressed=${labelled} title=${labelled ? "Take the label off" : "It belongs here"}
          onClick=${give(labelled ? null : under.name)}>${labelled ? "✓ Labelled" : "Confirm"}<//>`
      }
      <${Button} kind="quiet" aria-describedby=${id} aria-expanded=${open} onClick=${() => setOpen(!open)}>Move<//>
      ${children?.(id)}
      ${under && !labelled && line.confidence != null && html`<span class="soft">${percent(line.confidence)} sure</span>`}
    </div>
    ${
      open &&
      html`<div class="row choices" role="group" aria-label="Move to">
        ${word.senses.filter((other) => other !== under).map(({ name }) => html`<${Button} onClick=${give(name)}>${name}<//>`)}
        <${Button} onClick=${() => askNewSense(word, "A new sense for this line", [line])}>A new sense…<//>
      </div>`
    }
  </li>`;
}

/** With the labels that this tab has given since the reply. @type {(word: WordProps, lines: Line[], since: number) => Line[]} */
export const relabelled = ({ dataset, lemma }, lines, since) =>
  withLatestSenses(lines, effectsSince(dataset, since), lemma);

/**
 * Some of the word's lines, asked for again with each new entry. Those on show keep their order meanwhile, or
 * they would shift under the pointer.
 * @param {WordProps} word @param {Query | false} wanted
 */
export function useLines(word, wanted) {
  const { dataset, lemma, query, stamp } = word;
  const limit = Number(query.n) || PAGE;
  const found = useGet(
    wanted && `/datasets/${dataset.id}/assignments`,
    { lemma, limit, ...wanted },
    { keep: true, fresh: true, stamp },
  );
  const shown = useRef({ sort: "", ids: /** @type {string[]} */ ([]) });
  const sort = found.outdated ? shown.current.sort : String(wanted ? wanted.sort : "");
  const earlier = shown.current.sort === sort ? shown.current.ids : [];
  const place = ({ id }) => (earlier.includes(id) ? earlier.indexOf(id) : earlier.length);
  const items = (found.data?.items ?? []).toSorted((a, b) => place(a) - place(b));
  shown.current = { sort, ids: items.map(({ id }) => id) };
  const lines = items.map((line) => ({
    ...line,
    sense: line.basis === "label" ? line.sense : null,
    under: line.sense,
  }));
  const more = html`
    ${found.error && html`<${Trouble} error=${found.error} />`}
    ${found.data?.total > items.length && html`<${Button} kind="quiet" onClick=${() => adjust({ n: limit + 20 })}>Show more<//>`}`;
  return { found, lines: relabelled(word, lines, found.since), more };
}

/** @param {{word: WordProps, unassigned: number}} props */
export function Misfits({ word, unassigned }) {
  const { dataset, lemma, stamp } = word;
  const found = useGet(`/datasets/${dataset.id}/new-senses`, { lemma, limit: 3 }, { fresh: true, stamp });
  const left = useLines(word, unassigned > 0 && { assigned: false });
  const list = (lines) =>
    html`<ul class="examples">${lines.map((line) => html`<${Item} key=${line.id} ...${{ word, line }} />`)}</ul>`;
  const unlabelled = (lines) => lines.filter((line) => line.sense == null);
  const groups = (found.data?.items ?? [])
    .map((group) => ({
      ...group,
      lines: unlabelled(
        relabelled(
          word,
          group.lines.slice(0, IN_A_GROUP).map((x) => ({ ...x, under: x.suggested })),
          found.since,
        ),
      ),
    }))
    .filter(({ lines }) => lines.length > 0);
  const group = ({ lines, n_lines: size }) => html`<div class="stack tight">
    <p class="soft">${size > lines.length ? `${lines.length} of ${count(size, "similar line")}` : count(size, "line")}</p>
    ${list(lines)}
    <div class="row"><${Button} onClick=${() => askNewSense(word, "A new sense for these lines", lines)}>Make a sense of these<//></div>
  </div>`;
  return html`
    ${
      groups.length > 0 &&
      html`<${Card} title="Lines that may fit none of these senses">
        <p class="soft">Each still counts for its nearest sense.</p>
        <div class="sense-columns">${groups.map(group)}</div>
      <//>`
    }
    ${unassigned > 0 && html`<${Card} title="${count(unassigned, "line")} with no sense">${list(unlabelled(left.lines))}${left.more}<//>`}`;
}
