// Labelling a contrast's random sample. The page shows no group, prediction or result, so that none can sway.

import { AnnotatorField, Segments } from "../../components/controls.js";
import { Downloads } from "../../components/downloads.js";
import { untilLoaded } from "../../components/feedback.js";
import { JobStatus } from "../../components/job-status.js";
import { Card, Heading, Pager, pageOf, WordPicker } from "../../components/layout.js";
import { Passage } from "../../components/passage.js";
import { SenseList } from "../../components/sense-input.js";
import { adjust, href } from "../../lib/address.js";
import { effectsSince, labelling, save, withLatestSenses } from "../../lib/edits.js";
import { asName, unique, whole } from "../../lib/format.js";
import { hasResults } from "../../lib/jobs.js";
import { useGet } from "../../lib/resource.js";
import { html, useLatest, useLayoutEffect, useState } from "../../lib/ui.js";
import { lemmasOf, wordOf } from "../../lib/words.js";

const SIZES = [...["10", "20", "50", "100"].map((n) => [n, n]), ["rest", "all with no label"]];
const LARGEST = 10_000;
const PAGE = 50;

/** What is typed is saved however the field is left. Enter goes on to the next line, and Escape takes it back. */
function SenseField({ number, value, onSave }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const keep = useLatest(() => {
    keep.current = () => {};
    if (typed != null && asName(typed) !== (value ?? "")) onSave(asName(typed) || null);
    setTyped(null);
  });
  useLayoutEffect(() => {
    const leave = () => keep.current();
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      leave();
    };
  }, []);

  function press(event) {
    if (event.key === "Escape") setTyped(null);
    if (event.key !== "Enter" || event.isComposing) return;
    keep.current();
    event.target.closest("li").nextElementSibling?.querySelector("input").focus();
  }
  return html`<input aria-label="Sense of line ${number}" list="senses" autocomplete="off" placeholder="no label"
    value=${typed ?? value ?? ""} onInput=${(event) => setTyped(event.target.value)} onKeyDown=${press} onBlur=${() => keep.current()} />`;
}

function Lines({ dataset, job, lemma, query }) {
  const [path, size] = [
    `/contrasts/${job.id}/sample`,
    SIZES.some(([own]) => own === query.size) ? query.size : "20",
  ];
  const asked = { lemma, size: size === "rest" ? LARGEST : size };
  const found = useGet(path, asked, { all: true, fresh: true });
  const known = useGet(`/datasets/${dataset.id}/senses`, { lemma }).data?.items ?? [];
  const drawn = (found.data?.items ?? []).filter((line) => size !== "rest" || line.sense == null);
  const lines = withLatestSenses(drawn, effectsSince(dataset, found.since));
  const senses = lines.flatMap((line) => line.sense ?? []);
  const page = pageOf(query.page, lines.length, PAGE);
  const row = (line, i) => html`<li key=${line.id} data-line=${line.id}>
    <${Passage} line=${line} reach=${300} />
    <${SenseField} number=${(page - 1) * PAGE + i + 1} value=${line.sense} onSave=${(sense) => save(...labelling(dataset, [line], sense, { lemma }))} />
  </li>`;
  const tools = size !== "rest" && html`<${Downloads} what="the sample" path=${path} query=${asked} />`;
  return html`<${Card} title="The random sample" tools=${tools}>
    <div class="fields">
      <${Segments} label="Lines of each group" choices=${SIZES} value=${size} onChange=${(own) => adjust({ size: own, page: null })} />
      <${AnnotatorField} />
    </div>
    <p class="soft">Choose the size first, and then label every line. Give unclear lines a label of their own, such as “unclear”.</p>
    <${SenseList} senses=${unique([...known.map(({ sense }) => sense), ...senses])} />
    ${untilLoaded(found) ?? html`<ol class="sample">${lines.slice((page - 1) * PAGE, page * PAGE).map(row)}</ol>`}
    <${Pager} page=${page} size=${PAGE} total=${lines.length} />
    <div class="row">
      <a class="button primary" href=${href(`/contrasts/${job.id}`, { lemma, size: query.size })}>See the result</a>
      <span role="status">${found.data && `${whole(senses.length)} of ${whole(lines.length)} labelled`}</span>
    </div>
  <//>`;
}

/** @param {ViewProps} props */
export function Sample({ dataset, job, query }) {
  const { lemma } = wordOf(dataset, query.lemma);
  return html`
    <${Heading} title=${lemma} headword about="This page hides each line’s group and predicted sense, so that they cannot sway you.">
      <${WordPicker} lemmas=${lemmasOf(dataset)} lemma=${lemma} reset=${["page"]} />
    <//>
    ${hasResults(job) ? html`<${Lines} key=${lemma} ...${{ dataset, job, lemma, query }} />` : html`<${JobStatus} kind="contrasts" job=${job} title="Comparing" />`}`;
}
