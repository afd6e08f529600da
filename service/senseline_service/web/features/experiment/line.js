// One line: what its model makes of it.

import { Select } from "../../components/controls.js";
import { untilLoaded } from "../../components/feedback.js";
import { Card, Heading } from "../../components/layout.js";
import { Concordance } from "../../components/passage.js";
import { SenseInput, SenseList } from "../../components/sense-input.js";
import { adjust, here, href } from "../../lib/address.js";
import { effectsSince, labelling, save, withLatestSenses } from "../../lib/edits.js";
import { fixed } from "../../lib/format.js";
import { useGet } from "../../lib/resource.js";
import { html } from "../../lib/ui.js";
import { wordOf } from "../../lib/words.js";
import { modelChoices } from "./word.js";

function Explained({ dataset, lemma, found: { data, since } }) {
  const given = [data, ...data.neighbours].map((line) => ({ ...line, sense: line.label }));
  const [line, ...neighbours] = withLatestSenses(given, effectsSince(dataset, since), lemma);
  const weights = [...line.left_words, ...line.right_words].map((word) => word.weight);
  const top = Math.max(...weights);
  const shaded = ({
    text,
    weight,
  }) => html`${" "}<span class=${weight === 0 ? "soft" : "weighed"} style=${{ "--share": weight > 0 ? weight / top : 0 }}
    title=${weight == null ? undefined : `weight ${fixed(weight)}`}>${text}</span>${" "}`;
  const editor = (own) =>
    html`<${SenseInput} label="Sense of ${own.id}" value=${own.sense} onSave=${(sense) => save(...labelling(dataset, [own], sense, { lemma }))} />`;
  const variables = Object.entries(line.variables).filter(([, value]) => value);
  return html`
    <${SenseList} senses=${Object.keys(wordOf(dataset, lemma).senses)} />
    <${Card} title="Context words by their weight" tools=${editor(line)}>
      <p class="passage current" dir="auto">${line.left_words.map(shaded)}<mark>${line.target}</mark>${line.right_words.map(shaded)}</p>
      <p class="soft">
        ${weights.includes(null) ? "This model weighs no single words. Choose a bow or second_order model to see weights." : "The stronger a word’s shade, the more it weighs. Grey words do not count in this model."}
      </p>
      ${variables.length > 0 && html`<ul class="chips">${variables.map(([name, value]) => html`<li>${name}: ${value}</li>`)}</ul>`}
    <//>
    <${Card} title="Nearest lines, with their cosines">
      ${
        neighbours.length
          ? html`<${Concordance} lines=${neighbours} link=${({ id }) => here({ id })} aside=${(own) => html`<span class="soft">${fixed(own.cosine)}</span>${editor(own)}`} />`
          : html`<p class="soft">In this model the line shares nothing with any other. Try a wider window.</p>`
      }
    <//>`;
}

/** @param {ViewProps} props */
export function LineView({ dataset, job, query }) {
  const [path, { lemma, id, model = "1" }] = [`/experiments/${job.id}`, query];
  const [models, found] = [
    useGet(`${path}/models`),
    useGet(`${path}/models/${model}/line`, { lemma, id, labels: "latest" }),
  ];
  const about = html`Line ${id} · <a href=${href(`${path}/word`, { lemma, models: model })}>All of the word’s lines</a>`;
  return html`
    <${Heading} title=${lemma} headword about=${about}>
      ${models.data && html`<${Select} label="Model" choices=${modelChoices(models.data)} value=${model} onChange=${(own) => adjust({ model: own })} />`}
    <//>
    ${untilLoaded(found) ?? html`<${Explained} key=${id} ...${{ dataset, lemma, found }} />`}`;
}
