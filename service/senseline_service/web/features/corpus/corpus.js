// A corpus's word list. A click on a word leads to its entry.

import { Button, Check, Search, useSettled } from "../../components/controls.js";
import { openDialog } from "../../components/dialog.js";
import { Downloads } from "../../components/downloads.js";
import { Empty, untilLoaded, Warnings } from "../../components/feedback.js";
import { Card, Heading, Pager } from "../../components/layout.js";
import { Scroller } from "../../components/table.js";
import { adjust } from "../../lib/address.js";
import { count, fixed, whole } from "../../lib/format.js";
import { useGet } from "../../lib/resource.js";
import { html } from "../../lib/ui.js";
import { LinesDialog, openWord } from "./lines.js";

const PAGE = 50;
const COLUMNS = {
  lemma: "Word",
  frequency: "Frequency",
  per_million: "Per million",
  n_documents: "Documents",
};

function Head({ name, sort }) {
  const own = name === "per_million" ? "frequency" : name;
  const [isNumber, descending] = [name !== "lemma", sort === `-${own}`];
  const isSorted = descending || sort === own;
  const next = (isSorted ? !descending : isNumber) ? `-${own}` : own;
  const direction = descending ? "descending" : "ascending";
  return html`<th scope="col" class=${isNumber && "number"} aria-sort=${isSorted && own === name ? direction : undefined}>
    <button type="button" onClick=${() => adjust({ sort: next, page: null })}>${COLUMNS[name]}</button>
  </th>`;
}

function Row({ corpus, word }) {
  const choose = () => openDialog(html`<${LinesDialog} corpus=${corpus.id} lemma=${word.lemma} />`);
  return html`<tr>
    <td><${Button} kind="word" dir="auto" onClick=${() => openWord(corpus.id, word.lemma)}>${word.lemma}<//></td>
    <td class="number">${whole(word.frequency)}</td>
    <td class="number">${word.per_million < 10 ? fixed(word.per_million, 1) : whole(Math.round(word.per_million))}</td>
    <td class="number">${whole(word.n_documents)}</td>
    <td class="actions"><${Button} kind="quiet" aria-label="Forms and sample of ${word.lemma}" onClick=${choose}>Forms and sample<//></td>
  </tr>`;
}

export function WordList({ corpus, query }) {
  const [search, sort] = [useSettled(query.q?.trim()), query.sort ?? "-frequency"];
  const [page, path] = [Math.max(Number(query.page) || 1, 1), `/corpora/${corpus.id}/words`];
  const asked = { search, sort, content_only: !search && !query.all };
  const { data, ...words } = useGet(
    path,
    { ...asked, limit: PAGE, offset: (page - 1) * PAGE },
    { keep: true },
  );
  const tools = html`<${Search} label="Find a word" query=${query} />
    <${Check} checked=${Boolean(query.all)} onChange=${(all) => adjust({ all: all ? 1 : null, page: null })}>Function words and numbers<//>
    <${Downloads} what="the word list" path=${path} query=${asked} />`;
  const table = () => html`<${Scroller} label="Words">
      <table>
        <thead><tr>
          ${Object.keys(COLUMNS).map((name) => html`<${Head} name=${name} sort=${sort} />`)}
          <th scope="col"><span class="unseen">Actions</span></th>
        </tr></thead>
        <tbody>${data.items.map((word) => html`<${Row} key=${word.lemma} corpus=${corpus} word=${word} />`)}</tbody>
      </table>
    <//>
    <${Pager} page=${page} size=${PAGE} total=${data.total} />`;
  const none = () => html`<${Empty} title="The list has no such word">
    ${search && html`<${Button} onClick=${() => openWord(corpus.id, search)}>Look for “${search}” in the texts<//>`}
  <//>`;
  const size = `${count(corpus.n_tokens, "running word")} in ${count(corpus.n_documents, "document")}`;
  return html`
    <${Heading} title="Word list" about="${size}. Click a word to find its senses." />
    <${Warnings} of=${corpus} purpose="on how the texts were read" />
    <${Card} title="Words" tools=${tools}>${untilLoaded({ data, ...words }) ?? (data.total ? table() : none())}<//>`;
}
