// One contrast: which words differ most, and a word's shares.

import { Select } from "../../components/controls.js";
import { Downloads, REPORT_FORMATS } from "../../components/downloads.js";
import { Note, untilLoaded, Warnings } from "../../components/feedback.js";
import { JobStatus } from "../../components/job-status.js";
import { Card, Heading, Pager } from "../../components/layout.js";
import { Methods } from "../../components/methods.js";
import { Concordance } from "../../components/passage.js";
import { PlotCard } from "../../components/plot.js";
import { countColumn, numberColumn, orderOf, Table, textColumn } from "../../components/table.js";
import { adjust, here, href } from "../../lib/address.js";
import { count, natural, percent, pValue, unique, whole } from "../../lib/format.js";
import { contrastName, hasResults, isActive } from "../../lib/jobs.js";
import { useGet } from "../../lib/resource.js";
import { classes, html, useLayoutEffect, useMemo } from "../../lib/ui.js";
import { sharesPlot } from "./figure.js";

const LINES = 8;
const BASES = {
  labels: "These shares count labels.",
  corrected: "These shares are predictions, corrected by the labelled random sample.",
  uncorrected:
    "These shares count clusters or predictions, which also pick up each group’s topics. They are a lead to follow, and not a finding, until a random sample has labels.",
};
const RESTS_ON = { labels: "labels", corrected: "a labelled sample", uncorrected: "predictions alone" };
const pColumn = (name, title) => ({
  name,
  title,
  number: true,
  value: (row) => row[name],
  show: (row) => pValue(row[name]),
});
const shareColumn = (name, title) => ({ ...pColumn(name, title), show: (row) => percent(row[name]) });
const listColumn = (name, title) => ({ name, title, value: (row) => row[name].join("; ") });
const WORD_COLUMNS = [
  countColumn("rank", "Rank"),
  textColumn(
    "lemma",
    "Word",
    ({ lemma }) => html`<a href=${here({ lemma, sense: null, page: null })}>${lemma}</a>`,
  ),
  numberColumn("change", "Change"),
  pColumn("p_value", "p"),
  pColumn("p_adjusted", "Adjusted p"),
  textColumn("basis", "Rests on", (row) => RESTS_ON[row.basis]),
];
const onlyIn = ({ sense, value }) => `${sense} only in ${value}`;
const ORDERED_COLUMNS = [...WORD_COLUMNS, listColumn("gained", "Gained"), listColumn("lost", "Lost")];
const UNORDERED_COLUMNS = [
  ...WORD_COLUMNS,
  { name: "only_in", title: "Senses of one group", value: (row) => row.only_in.map(onlyIn).join("; ") },
];
const SHARE_COLUMNS = [
  textColumn("sense", "Sense"),
  textColumn("value", "Group"),
  shareColumn("share", "Share"),
  shareColumn("low", "95% from"),
  shareColumn("high", "to"),
  countColumn("n_lines", "Lines in the group"),
];
const LABEL_COLUMNS = [countColumn("n_counted", "Labels counted"), countColumn("count", "Of this sense")];
const RATE_COLUMN = numberColumn("per_million", "Per million words", 1);
const namesOf = (...columns) => columns.flat().map(({ name }) => name);

/** What the shares rest on, and the way to label the lines that they lack. */
function Basis({ job, word, query }) {
  const isPartial = word.basis === "labels" && word.n_labelled < word.n_lines;
  const link = href(`/contrasts/${job.id}/sample`, {
    lemma: word.lemma,
    size: isPartial ? "rest" : query.size,
  });
  const action = word.basis === "uncorrected" ? "Label the random sample" : "Open the random sample";
  return html`<div class="row">
    <a class=${classes("button", (isPartial || word.basis === "uncorrected") && "primary")} href=${link}>${isPartial ? "Label the other lines" : action}</a>
    <p>${basisOf(word)}</p>
  </div>`;
}

function basisOf({ basis, n_lines, n_labelled }) {
  if (basis !== "labels" || n_labelled === n_lines) return BASES[basis];
  return `These shares count the labels of ${whole(n_labelled)} of the ${count(n_lines, "line")}, and the intervals allow for the others.`;
}

function Shares({ job, word, query }) {
  const [path, { lemma }] = [`/contrasts/${job.id}/shares`, word];
  const asked = {
    lemma,
    order: orderOf(query, "shares", namesOf(SHARE_COLUMNS, LABEL_COLUMNS, RATE_COLUMN)),
  };
  const found = useGet(path, asked, { all: true, keep: true, stamp: job.dataset_version });
  const plot = useMemo(() => found.data && sharesPlot(found.data, job.spec.by), [found.data]);
  if (!found.data?.total) return untilLoaded(found);
  const { items, rates_note } = found.data;
  const columns = [
    ...SHARE_COLUMNS,
    ...(word.basis === "uncorrected" ? [] : LABEL_COLUMNS),
    ...(items[0].per_million == null ? [] : [RATE_COLUMN]),
  ];
  const tools = html`<${Downloads} what="the shares" path=${path} query=${asked} formats=${REPORT_FORMATS} />`;
  return html`<${PlotCard} title="Shares by ${job.spec.by} (${word.basis})" subject=${lemma} ...${plot}
    notes=${[basisOf(word), ...plot.notes, ...job.warnings]}>
    ${plot.notes.map((note) => html`<p class="soft">${note}</p>`)}
  <//>
  <${Card} title="The table of shares" tools=${tools}>
    <${Table} presorted name="shares" label="Shares" size=${20} columns=${columns} rows=${items} />
    <p class="soft">${rates_note}</p>
  <//>
  <${SenseLines} ...${{ job, lemma, query }} senses=${unique(items.map((item) => item.sense)).sort(natural)} />`;
}

/** So that a cluster, which has only a number, can be read. */
function SenseLines({ job, lemma, senses, query }) {
  const sense = senses.includes(query.sense) ? query.sense : senses[0];
  const page = Math.max(Number(query.page) || 1, 1);
  const asked = { lemma, sense, limit: LINES, offset: (page - 1) * LINES };
  const found = useGet(`/contrasts/${job.id}/lines`, asked, { keep: true, stamp: job.dataset_version });
  const tools = html`<${Select} label="Sense" choices=${senses} value=${sense} onChange=${(own) => adjust({ sense: own, page: null })} />`;
  return html`<${Card} title="The lines behind a share" tools=${tools}>
    ${
      untilLoaded(found) ??
      html`<${Concordance} lines=${found.data.items} aside=${(line) => line.value} />
        <${Pager} page=${page} size=${LINES} total=${found.data.total} />`
    }
  <//>`;
}

function Results({ job, query }) {
  const path = `/contrasts/${job.id}`;
  const order = orderOf(query, "words", namesOf(ORDERED_COLUMNS, UNORDERED_COLUMNS));
  const found = useGet(`${path}/words`, { order }, { stamp: job.dataset_version, all: true, keep: true });
  const words = found.data?.items ?? [];
  const word = words.find(({ lemma }) => lemma === query.lemma) ?? words.find(({ rank }) => rank === 1);
  // New labels change the ranking, and must not change which word is shown.
  useLayoutEffect(() => {
    if (word && word.lemma !== query.lemma) adjust({ lemma: word.lemma });
  }, [word?.lemma, query.lemma]);
  const waiting = untilLoaded(found);
  if (waiting) return waiting;
  const { ordered, values } = found.data;
  const tools = html`<${Downloads} what="the ranking" path="${path}/words" query=${{ order }} formats=${REPORT_FORMATS} />
    <${Downloads} what="all plots" path="${path}/plot" formats=${["html"]} />`;
  const changed = (title, lines) =>
    lines.length > 0 &&
    html`<${Card} title=${title}><${Concordance} lines=${lines} aside=${(line) => `${line.sense} · ${line.value}`} /><//>`;
  return html`
    <${Warnings} of=${job} purpose="to read before you report a number" />
    <${Card} title="Words, by how much they differ" tools=${tools}>
      <${Table} presorted name="words" label="Words" size=${10} columns=${ordered ? ORDERED_COLUMNS : UNORDERED_COLUMNS} rows=${words} />
      ${ordered && html`<p class="soft">Gains and losses compare a word’s first and last groups, in the order ${values[0]} … ${values.at(-1)}.</p>`}
    <//>
    <h2 class="headword" dir="auto">${word.lemma}</h2>
    ${word.message && html`<${Note}>${word.message}<//>`}
    <${Basis} ...${{ job, word, query }} />
    <${Shares} key=${word.lemma} ...${{ job, word, query }} />
    ${changed("Lines of the senses that were gained", word.gained_lines)}
    ${changed("Lines of the senses that were lost", word.lost_lines)}
    ${changed("Lines of the senses that are only in one group", word.only_in_lines)}
    <${Methods} kind="contrasts" job=${job} />`;
}

/** @param {ViewProps} props */
export function Contrast({ job, query }) {
  const usable = job.status === "succeeded" || (isActive(job) && hasResults(job));
  return html`
    <${Heading} title="Contrast: ${contrastName(job)}" about=${usable && isActive(job) ? "It is taking in the latest labels…" : "It follows the labels as you add them."} />
    ${usable ? html`<${Results} ...${{ job, query }} />` : html`<${JobStatus} kind="contrasts" job=${job} title="Comparing" />`}`;
}
