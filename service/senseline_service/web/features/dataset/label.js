// One line at a time, by keyboard: those most worth labelling, or the labels that look wrong.

import { AnnotatorField, Button, Check, Form, Segments, Submit } from "../../components/controls.js";
import { Downloads } from "../../components/downloads.js";
import { Loading, Note, untilLoaded } from "../../components/feedback.js";
import { Card, Heading, neighbour, WordPicker } from "../../components/layout.js";
import { Passage } from "../../components/passage.js";
import { adjust, go, here } from "../../lib/address.js";
import { effectsSince, labelling, save } from "../../lib/edits.js";
import { asName, count, percent, unique, whole } from "../../lib/format.js";
import { refusedWrites } from "../../lib/outbox.js";
import { useGet } from "../../lib/resource.js";
import { annotator } from "../../lib/session.js";
import { html, isPlain, useKeys, useLayoutEffect, useRef, useState } from "../../lib/ui.js";
import { labelledLines, lemmasOf, wordOf } from "../../lib/words.js";
import { Induction, useInduction } from "../senses/induction.js";
import { digitsOf, senseSlots, useTyping } from "./typing.js";

const LISTS = [
  ["queue", "Lines to label"],
  ["suspects", "Labels to check"],
];
const REASONS = {
  typical: "A typical line",
  uncertain: "A doubtful line",
  novel: "Unlike any labelled line",
};
const AHEAD = 50; // lines that are at hand, so that no key waits for the service

/** The line on show stays as it is while the list behind it is reordered, and returns after an undo. */
function useLine({ dataset, stamp, lemma, list, who }) {
  const [skipped, setSkipped] = useState(() => new Set());
  const shown = useRef(/** @type {any[]} */ ([]));
  const size = AHEAD * (2 + Math.floor(skipped.size / AHEAD));
  const query = list === "queue" ? { per_word: size, annotator: who } : { limit: size, confirmed: false };
  const found = useGet(
    `/datasets/${dataset.id}/${list}`,
    { lemma, ...query },
    { live: true, keep: true, fresh: true, stamp },
  );
  const mine = effectsSince(dataset, 0).filter(
    (effect) => effect.lemma === lemma && (effect.by ?? "") === who,
  );
  const recent = new Set(effectsSince(dataset, found.since));
  // A label of this visit counts even once the list has it. An earlier one may still be checked.
  const [earlier] = useState(() => new Set(effectsSince(dataset, 0)));
  const done = new Set(
    mine.flatMap((x) => (earlier.has(x) && !recent.has(x) ? [] : (x.labels ?? []).map(({ id }) => id))),
  );
  // The user settles a refused label in its alert, so its line does not come back here.
  const [refused] = useState(() => new Set());
  for (const { id } of refusedWrites.value.flatMap((write) => write.effect.labels ?? [])) refused.add(id);
  const isLeft = ({ id }) => !done.has(id) && !skipped.has(id) && !refused.has(id);
  let line = shown.current.find(isLeft);
  if (!line) {
    line = found.data?.items.find(isLeft);
    if (line) shown.current.push(Object.assign(line, { version: found.data.dataset_version }));
  }
  if (line && !line.suggested)
    Object.assign(
      line,
      found.data?.items.find(({ id }) => id === line.id),
    );
  const isBehind = !line && found.data?.total >= size && recent.size > 0;
  return { found, line, isBehind, skipped, setSkipped, mine };
}

function Labeller({ dataset, word, stamp, list, who, since }) {
  const { lemma } = word;
  const { found, line, isBehind, skipped, setSkipped, mine } = useLine({ dataset, stamp, lemma, list, who });
  const inventory = useGet(
    `/datasets/${dataset.id}/senses`,
    { lemma, annotator: who, proposed: !who },
    { live: true, stamp },
  );
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const unseen = effectsSince(dataset, inventory.since).filter(
    (x) => x.lemma === lemma && (!x.by || x.by === who),
  );
  const given = unseen.flatMap(({ labels = [] }) => labels.map(({ sense }) => sense));
  const known = inventory.data?.items ?? [];
  const slots = senseSlots(
    dataset,
    lemma,
    unique([...known.map(({ sense }) => sense), ...given.filter(Boolean)]),
  );

  const digits = digitsOf(slots);
  const offered = list === "suspects" ? line?.sense : line?.suggested;
  const waiting = untilLoaded(found, inventory) ?? (isBehind && html`<${Loading} />`);
  const typing = useTyping(line?.id, give);

  /** Enter must do what the page says, and not press again the button that was used last. */
  const dropFocus = () => document.querySelector("main")?.focus({ preventScroll: true });
  function dropTyped() {
    typing.type("");
    dropFocus();
  }
  function give(sense) {
    const seen = { dataset_version: Math.min(line.version, inventory.data.dataset_version) };
    save(...labelling(dataset, [line], sense, { lemma, ...(who && { independent: true, by: who }) }, seen));
    dropTyped();
  }
  function skip() {
    setSkipped(new Set([...skipped, line.id]));
    dropTyped();
  }
  useLayoutEffect(() => {
    const release = () => document.activeElement?.matches("button:not(dialog *)") && dropFocus();
    addEventListener("pointerup", release);
    return () => removeEventListener("pointerup", release);
  }, []);

  // No letter is a shortcut, so a name that is typed outside the field goes into it and does nothing else.
  useKeys((event) => {
    if (!line || waiting || !isPlain(event)) return false;
    const onControl = /** @type {Element} */ (event.target).closest("button, a, summary, input");
    const sense = [...digits].find(([, digit]) => digit === event.key)?.[0];
    if (sense != null && !typing.text) {
      typing.type(event.key, sense);
      field.current?.focus();
    } else if (event.key === "Enter" && !onControl && typing.text) typing.submit();
    else if (event.key === "Enter" && !onControl && offered != null) give(offered);
    else if (event.key === "ArrowRight") skip();
    else return void (/^\S$/u.test(event.key) && field.current?.focus());
    return true;
  });

  const added = effectsSince(dataset, since).flatMap(
    (x) => (x.lemma === lemma && !x.independent && x.labels) || [],
  );
  const total = labelledLines(word) + added.filter((x) => x.sense != null && x.previous === null).length;
  const tally = who
    ? `${count(mine.length, "independent label")} in this tab`
    : `${whole(Math.min(total, word.n_occurrences))} of ${count(word.n_occurrences, "line")} labelled`;
  const tools = html`<span class="soft" role="status">${tally}</span>`;
  if (waiting) return waiting;
  if (!line) {
    const lemmas = lemmasOf(dataset);
    return html`<${Card} title="No line is left in this list" tools=${tools}><div class="row">
      ${skipped.size > 0 && html`<${Button} onClick=${() => setSkipped(new Set())}>Show the ${count(skipped.size, "skipped line")}<//>`}
      ${lemmas.length > 1 && html`<${Button} onClick=${() => go(here({ lemma: neighbour(lemmas, lemma, 1) }))}>Go on to the next word<//>`}
    </div><//>`;
  }
  const title =
    list === "suspects"
      ? `Labelled “${line.sense}”, with ${percent(line.doubt)} doubt`
      : who
        ? "Your own view"
        : REASONS[line.reason];
  const definition = (sense) => known.find((item) => item.sense === sense)?.definition;
  return html`<${Card} title=${title} tools=${tools}>
    <p class="current" data-line=${line.id} aria-live="polite"><${Passage} line=${line} reach=${400} /></p>
    <div class="row">
      ${
        offered != null &&
        html`<${Button} kind="primary" onClick=${() => give(offered)}><kbd>Enter</kbd>
          ${list === "suspects" ? "Keep the label" : `${offered}${line.confidence == null ? "" : ` (${percent(line.confidence)})`}`}<//>`
      }
      <${Button} onClick=${skip}><kbd>→</kbd>Skip<//>
      ${list === "suspects" && line.suggested && line.suggested !== line.sense && html`<span class="soft">The other labels suggest “${line.suggested}”.</span>`}
    </div>
    <div class="sense-keys" role="group" aria-label="Senses">
      ${[...slots.keys()].map(
        (
          sense,
        ) => html`<${Button} key=${sense} aria-pressed=${sense === typing.held || undefined} onClick=${() => give(sense)}>
          ${digits.has(sense) && html`<kbd>${digits.get(sense)}</kbd>`}
          <span dir="auto">${sense}${definition(sense) && html`<small>${definition(sense)}</small>`}</span>
        <//>`,
      )}
    </div>
    <${Form} class="row" onSubmit=${typing.submit}>
      <input ref=${field} aria-label="A new sense" placeholder="Type a sense" autocomplete="off" value=${typing.text}
        onInput=${(event) => typing.type(event.target.value)} onKeyDown=${(event) => event.key === "Escape" && dropTyped()} />
      <${Submit} kind="plain" disabled=${!asName(typing.text)}>Give this sense<//>
    <//>
  <//>`;
}

/** @param {ViewProps & {since: number}} props */
export function Label({ dataset, query, since }) {
  const word = wordOf(dataset, query.lemma);
  const [induction, independent] = [useInduction(dataset, word.lemma), Boolean(query.independent)];
  const { stamp, isRead } = induction;
  const list = query.list === "suspects" && !independent ? "suspects" : "queue";
  const who = independent ? annotator.value.trim() : "";

  function body() {
    if (!isRead)
      return untilLoaded(...induction.loading) ?? html`<${Induction} ...${{ dataset, query, induction }} />`;
    if (independent && !who)
      return html`<${Note}>Give your name, so that your labels can be kept apart from the others’.<//>`;
    return html`
      <${Labeller} key=${[word.lemma, list, who].join("\n")} ...${{ dataset, word, stamp, list, who, since }} />
      ${
        !independent &&
        html`<${Card} title="The labelled file" tools=${html`<${Downloads} what="the labelled file" path="/datasets/${dataset.id}/assignments" />`}>
          <p class="soft">Your table with every line’s sense, and whether that is a label or a suggestion.</p>
        <//>`
      }`;
  }

  return html`
    <${Heading} title=${word.lemma} headword><${WordPicker} lemmas=${lemmasOf(dataset)} lemma=${word.lemma} /><//>
    <div class="fields">
      ${!independent && html`<${Segments} label="List" choices=${LISTS} value=${list} onChange=${(own) => adjust({ list: own })} />`}
      <${AnnotatorField} />
      <${Check} checked=${independent} onChange=${(on) => adjust({ independent: on ? 1 : null })}
        help="To measure agreement: you see no suggestions and no one else’s labels, and replace none.">Label independently<//>
    </div>
    ${body()}`;
}
