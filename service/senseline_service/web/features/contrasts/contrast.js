// One contrast: which words differ most, a word's shares, and the sample that corrects them.

import { AnnotatorField, Segments, Select } from "../../components/controls.js";
import { Downloads, REPORT_FORMATS } from "../../components/downloads.js";
import { Note, untilLoaded, Warnings } from "../../components/feedback.js";
import { JobStatus } from "../../components/job-status.js";
import { Card, Heading, Pager } from "../../components/layout.js";
import { Concordance } from "../../components/passage.js";
import { PlotCard } from "../../components/plot.js";
import { SenseInput, SenseList } from "../../components/sense-input.js";
import { countColumn, numberColumn, Table, textColumn } from "../../components/table.js";
import { adjust, here } from "../../lib/address.js";
import { effectsSince, labelling, save, withLatestSenses } from "../../lib/edits.js";
import { percent, pValue, unique } from "../../lib/format.js";
import { contrastName, hasResults, isActive } from "../../lib/jobs.js";
import { literal } from "../../lib/plotly.js";
import { useGet } from "../../lib/resource.js";
import { colourOf, senseSlots } from "../../lib/slots.js";
import { html, useMemo } from "../../lib/ui.js";
import { wordOf } from "../../lib/words.js";

const LINES = 8;
const BASES = {
  labels: "These shares count labels.",
  corrected: "These shares are predictions, corrected by the labelled random sample.",
  uncorrected:
    "These shares count clusters or predictions, which also pick up each group’s topics. They are a lead to follow, and not a finding. Label the random sample below to correct them.",
};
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
  textColumn("basis", "Rests on"),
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
  shareColumn("low", "From"),
  shareColumn("high", "To"),
  countColumn("n_lines", "Lines in the group"),
];

function sharesFigure(items, values, slots, overTime, colours) {
  const data = [...Map.groupBy(items, (item) => item.sense)].map(([sense, own]) => ({
    ...(overTime ? { mode: "lines+markers" } : { type: "bar" }),
    name: literal(sense),
    showlegend: true,
    hoverinfo: "y",
    x: own.map((item) => literal(item.value)),
    y: own.map((item) => item.share),
    marker: { color: colourOf(slots.get(sense)) },
    error_y: {
      array: own.map((item) => item.high - item.share),
      arrayminus: own.map((item) => item.share - item.low),
      color: overTime ? colourOf(slots.get(sense)) : colours.text,
      thickness: 1.2,
    },
  }));
  const layout = {
    showlegend: true,
    legend: { orientation: "h", y: -0.12, yanchor: "top" },
    xaxis: {
      type: "category",
      categoryorder: "array",
      categoryarray: values.map(literal),
      automargin: true,
      showgrid: false,
    },
    yaxis: {
      title: { text: "share, with its 95% interval" },
      tickformat: ".0%",
      range: [0, 1.02],
      automargin: true,
      gridcolor: colours.grid,
    },
  };
  return { data, layout };
}

function Shares({ dataset, job, word, query }) {
  const [path, { lemma }] = [`/contrasts/${job.id}/shares`, word];
  const found = useGet(path, { lemma }, { stamp: job.dataset_version });
  const figure = useMemo(() => {
    if (!found.data) return undefined;
    const { items, values } = found.data;
    const senses = unique(items.map((item) => item.sense));
    const named = senses.every((sense) => Object.hasOwn(wordOf(dataset, lemma).senses, sense));
    const slots = named ? senseSlots(dataset, lemma, senses) : new Map(senses.map((sense, i) => [sense, i]));
    const overTime =
      values.length > 2 && (job.spec.bins != null || values.every((value) => /^\d/.test(value)));
    return (colours) => sharesFigure(items, values, slots, overTime, colours);
  }, [found.data]);
  if (!found.data?.total) return untilLoaded(found);
  return html`<${PlotCard} title="Shares by ${job.spec.by} (${word.basis})" subject=${lemma} height=${360} figure=${figure}
    tools=${html`<${Downloads} what="the shares" path=${path} formats=${REPORT_FORMATS} />`}>
    <p class="soft">${BASES[word.basis]}</p>
    <${Table} name="shares" label="Shares" size=${20} columns=${SHARE_COLUMNS} rows=${found.data.items} />
  <//>
  <${SenseLines} ...${{ job, lemma, query }} senses=${unique(found.data.items.map((item) => item.sense))} />`;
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

/** The lines do not show their group, which could sway whoever labels them. */
function Sample({ dataset, job, lemma, query }) {
  const [path, size] = [`/contrasts/${job.id}/sample`, Number(query.size) || 20];
  const found = useGet(path, { lemma, size });
  const lines = withLatestSenses(found.data?.items ?? [], effectsSince(dataset, found.since));
  const done = lines.filter((line) => line.sense != null).length;
  const aside = (line) => html`<${SenseInput} label="Sense of ${line.id}" value=${line.sense}
    onSave=${(sense) => save(...labelling(dataset, [line], sense, { lemma }))} />`;
  return html`<${Card} title="The random sample" tools=${html`<${Downloads} what="the sample" path=${path} query=${{ size }} />`}>
    <p class="soft" role="status">${done} of ${lines.length} labelled. Choose the size before you look at the result, and label every line.</p>
    <div class="fields">
      <${Segments} label="Lines of each group" choices=${[10, 20, 50].map((n) => [n, n])} value=${size} onChange=${(n) => adjust({ size: n })} />
      <${AnnotatorField} />
    </div>
    <${SenseList} senses=${unique([...Object.keys(wordOf(dataset, lemma).senses), ...lines.flatMap((line) => line.sense ?? [])])} />
    ${untilLoaded(found) ?? html`<${Concordance} lines=${lines} aside=${aside} />`}
  <//>`;
}

function Results({ dataset, job, query }) {
  const path = `/contrasts/${job.id}`;
  const found = useGet(`${path}/words`, {}, { stamp: job.dataset_version, all: true });
  const waiting = untilLoaded(found);
  if (waiting) return waiting;
  const { ordered, values } = found.data;
  const word = found.data.items.find(({ lemma }) => lemma === query.lemma) ?? found.data.items[0];
  const tools = html`<${Downloads} what="the ranking" path="${path}/words" formats=${REPORT_FORMATS} />
    <${Downloads} what="all plots" path="${path}/plot" formats=${["html"]} />`;
  const changed = (title, lines) =>
    lines.length > 0 &&
    html`<${Card} title=${title}><${Concordance} lines=${lines} aside=${(line) => `${line.sense} · ${line.value}`} /><//>`;
  return html`
    <${Warnings} of=${job} purpose="to read before you report a number" />
    <${Card} title="Words, by how much they differ" tools=${tools}>
      <${Table} name="words" label="Words" size=${10} columns=${ordered ? ORDERED_COLUMNS : UNORDERED_COLUMNS} rows=${found.data.items} />
      ${ordered && html`<p class="soft">Gains and losses are from ${values[0]} to ${values.at(-1)}.</p>`}
    <//>
    <h2 class="headword" dir="auto">${word.lemma}</h2>
    ${word.message && html`<${Note}>${word.message}<//>`}
    <${Shares} key=${word.lemma} ...${{ dataset, job, word, query }} />
    ${changed("Lines of the senses that were gained", word.gained_lines)}
    ${changed("Lines of the senses that were lost", word.lost_lines)}
    ${changed("Lines of the senses that are only in one group", word.only_in_lines)}
    ${word.basis !== "labels" && html`<${Sample} ...${{ dataset, job, query }} lemma=${word.lemma} />`}`;
}

/** @param {ViewProps} props */
export function Contrast({ dataset, job, query }) {
  const usable = job.status === "succeeded" || (isActive(job) && hasResults(job));
  return html`
    <${Heading} title="Contrast: ${contrastName(job)}" about=${usable && isActive(job) ? "It is taking in the latest labels…" : "It follows the labels as you add them."} />
    ${usable ? html`<${Results} ...${{ dataset, job, query }} />` : html`<${JobStatus} kind="contrasts" job=${job} title="Comparing" />`}`;
}
