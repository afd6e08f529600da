// A word's senses side by side. It shows the very entry that the download holds.

import { Button, Segments } from "../../components/controls.js";
import { openDialog } from "../../components/dialog.js";
import { Downloads } from "../../components/downloads.js";
import { Empty, Loading, Note, untilLoaded, Warnings } from "../../components/feedback.js";
import { JobStatus } from "../../components/job-status.js";
import { Card, Heading, WordPicker } from "../../components/layout.js";
import { Verdict } from "../../components/verdict.js";
import { adjust, go, here, href } from "../../lib/address.js";
import { effectsSince } from "../../lib/edits.js";
import { count, whole } from "../../lib/format.js";
import { findSenses, hasResults } from "../../lib/jobs.js";
import { useGet } from "../../lib/resource.js";
import { colourOf, senseSlots } from "../../lib/slots.js";
import { html } from "../../lib/ui.js";
import { labelledLines, lemmasOf, wordOf } from "../../lib/words.js";
import { NoTagger, useTagger } from "../dataset/tagger.js";
import { Candidates } from "./candidates.js";
import { Column } from "./column.js";
import { SenseDialog } from "./dialogs.js";
import { editing } from "./editing.js";
import { editedSenses, movedLines } from "./entry.js";

const ENTRY_FORMATS = ["html", "docx", "tei", "dmlex"];
const SHOW = [
  ["", "Good examples"],
  ["all", "All lines"],
  ["doubtful", "Doubtful lines"],
];
const GRAINS = [
  ["coarse", "Fewer"],
  ["normal", "Normal"],
  ["fine", "More"],
];

/**
 * The tagger's entry for a word that has senses, and else the experiment's. Until the tagger has first answered,
 * the experiment's stands in, with this tab's edits.
 */
function useEntry(dataset, lemma, experiment, tagger) {
  const inventory = useGet(`/datasets/${dataset.id}/senses`, { lemma, limit: 0 }, { live: true });
  const own = (since) =>
    effectsSince(dataset, since).filter((effect) => effect.lemma === lemma && !effect.independent);
  const hasSenses = inventory.data?.total > 0 || own(inventory.since).length > 0;
  const paths = [
    experiment?.status === "succeeded" && `/experiments/${experiment.id}/runs/1`,
    hasResults(tagger) && `/taggers/${tagger.id}`,
  ];
  const wanted = inventory.data && (!hasSenses || own(0).some((effect) => effect.adopts));
  const proposal = useGet(wanted && paths[0] && `${paths[0]}/entries`, { lemma });
  const tagged = useGet(
    inventory.data?.total > 0 && paths[1] && `${paths[1]}/entries`,
    { lemma },
    { live: true, poll: (x) => x.partial },
  );
  const isTagged = hasSenses && (tagged.data || tagged.error || !wanted || !paths[0]);
  const found = isTagged ? tagged : { ...proposal, since: 0 };
  const [path, job] = isTagged ? [paths[1], tagger] : [paths[0], experiment];
  return {
    loading: [inventory],
    found,
    effects: hasSenses ? own(found.since) : [],
    source: { lemma, path, job, since: found.since, proposed: !hasSenses, isTagged },
  };
}

function NoProposal({ dataset, experiment, query }) {
  const find = (preset) => () => findSenses(dataset, preset, query.grain);
  const quick = html`<${Button} onClick=${find("classic")}>Use a rougher method, with no download<//>`;
  if (experiment)
    return html`<${JobStatus} kind="experiments" job=${experiment} title="Finding the senses">${quick}<//>`;
  return html`<${Empty} title="Let Senseline propose this word’s senses">
    <p>It needs no labels. The first time, it downloads language models of up to 3.4 GB.</p>
    <div class="row"><${Button} kind="primary" onClick=${find("auto")}>Find the senses<//>${!query.grain && quick}</div>
  <//>`;
}

function Controls({ word: { dataset, source, query, names, edit } }) {
  async function regrain(grain) {
    await findSenses(dataset, "auto", grain);
    go(here({ grain: grain === "normal" ? null : grain, experiment: null }));
  }
  const add = () =>
    openDialog(
      html`<${SenseDialog} title="Add a sense" definition=${null} names=${names} onSave=${edit.add} />`,
    );
  const hasGrains = source.proposed && source.job.spec.algorithms[0]?.type === "sense_tree";
  return html`<div class="fields">
    <${Segments} label="Show" choices=${SHOW} value=${query.show ?? ""} onChange=${(show) => adjust({ show, n: null, round: null })} />
    ${hasGrains && html`<${Segments} label="Senses" choices=${GRAINS} value=${source.job.spec.grain ?? "normal"} onChange=${regrain} />`}
    ${query.show && source.isTagged && html`<${Button} onClick=${() => adjust({ round: Number(query.round ?? 0) + 1 })}>Sort the lines again<//>`}
    <${Button} onClick=${add}>Add a sense<//>
    ${source.proposed && html`<${Button} kind="primary" onClick=${edit.keep}>Keep ${names.length > 1 ? "these senses" : "this sense"}<//>`}
  </div>`;
}

function Board({ dataset, query, entry, effects, source, start }) {
  const { lemma, proposed } = source;
  const edited = editedSenses(entry.senses, effects);
  const slots = proposed
    ? new Map(edited.map(({ name }, i) => [name, i]))
    : senseSlots(
        dataset,
        lemma,
        edited.map(({ name }) => name),
      );
  const senses = edited.toSorted((a, b) => Number(slots.get(a.name)) - Number(slots.get(b.name)));
  const edit = editing({ dataset, lemma, senses, proposed, start });
  const word = {
    dataset,
    source,
    query,
    start,
    edit,
    names: [...slots.keys()],
    moved: movedLines(dataset, lemma),
  };
  const behind = !proposed && (effects.length > 0 || !source.isTagged);
  const files = (what, query) =>
    html`<${Downloads} ...${{ what, query }} path="${source.path}/entries" formats=${ENTRY_FORMATS} kind="plain" />`;
  return html`
    <${Verdict} of=${entry} />
    <${Warnings} of=${source.job} purpose="on how these were found" />
    <${Controls} word=${word} />
    <p class="soft status-line" role="status">
      ${proposed && "These are proposals. When you change or keep them, their good examples become your first labels."}
      ${!proposed && (behind ? "The tagger is learning your changes…" : entry.basis_note)}
    </p>
    <div class="sense-columns">
      ${senses.map((sense) => html`<${Column} key=${slots.get(sense.name)} ...${{ word, sense }} colour=${colourOf(slots.get(sense.name))} />`)}
    </div>
    ${source.isTagged && html`<${Candidates} word=${word} />`}
    <${Card} title="Download the entry">
      ${proposed && html`<p class="soft">${entry.basis_note}</p>`}
      ${
        proposed || source.isTagged
          ? html`<div class="row"><span>This word</span>${files("the entry", { lemma })}</div>
            ${dataset.words.length > 1 && html`<div class="row"><span>All words, ${proposed ? "as proposed" : "from your labels"}</span>${files("all entries")}</div>`}
            <div class="row"><span>Every line with its ${proposed ? "cluster" : "sense"}</span>
              <${Downloads} what="the lines" path="${source.path}/assignments" query=${proposed ? { labels: "latest" } : {}} kind="plain" /></div>`
          : html`<${Loading}>It is ready once the tagger has started.<//>`
      }
    <//>`;
}

/** @param {ViewProps} props */
export function Senses({ dataset, query }) {
  const word = wordOf(dataset, query.lemma);
  const { loading, experiment, tagger, start } = useTagger(dataset, query);
  const { found, effects, source, ...own } = useEntry(dataset, word.lemma, experiment, tagger);

  function body() {
    const waiting = untilLoaded(...loading, ...own.loading);
    if (waiting) return waiting;
    if (!source.path && source.proposed) return html`<${NoProposal} ...${{ dataset, experiment, query }} />`;
    if (!source.path) return html`<${NoTagger} ...${{ dataset, tagger, start }} />`;
    const entry = found.data?.items[0];
    if (found.data && !entry)
      return html`<${Note}>There is no result for this word. ${source.job.warnings.join(" ")}<//>`;
    const stuck = tagger && !source.proposed && !source.isTagged && !hasResults(tagger) && tagger.finished_at;
    return (
      untilLoaded(found) ??
      html`${stuck && html`<${NoTagger} ...${{ dataset, tagger, start }} />`}
      <${Board} key=${word.lemma} ...${{ dataset, query, entry, effects, source, start }} />`
    );
  }

  const labelled = labelledLines(word);
  const about = html`${count(word.n_occurrences, "line")}${labelled > 0 && `, ${whole(labelled)} labelled`} ·${" "}
    <a href=${href(`/datasets/${dataset.id}/label`, { lemma: word.lemma })}>Label them one at a time</a>`;
  return html`
    <${Heading} title=${word.lemma} headword about=${about}>
      <${WordPicker} lemmas=${lemmasOf(dataset)} lemma=${word.lemma} reset=${["n", "round"]} />
    <//>
    ${body()}`;
}
