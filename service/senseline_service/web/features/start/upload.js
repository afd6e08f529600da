// How the chosen files are read, and the options that change it.

import {
  Button,
  Check,
  FileButton,
  Form,
  Select,
  Submit,
  TextField,
  useSettled,
} from "../../components/controls.js";
import { Loading, Notes, Trouble } from "../../components/feedback.js";
import { Card } from "../../components/layout.js";
import { Concordance } from "../../components/passage.js";
import { go, href } from "../../lib/address.js";
import { count, sum, whole } from "../../lib/format.js";
import { kindOf } from "../../lib/options.js";
import { useGet } from "../../lib/resource.js";
import { html, useEffect, useState } from "../../lib/ui.js";
import { labelledLines } from "../../lib/words.js";
import { openSenses, preview, store } from "./storing.js";

const ROLES = ["left", "target", "right", "text", "lemma", "sense", "id"];
const FIRST = ["language", "lemmas", "header", ...ROLES.map((role) => `${role}_column`)];
const LANGUAGES = "ar cs da de el en es fi fr he hu it ja ko nl no pl pt ro ru sk sl sv th tr uk zh".split(
  " ",
);
const languageNames = new Intl.DisplayNames("en", { type: "language" });

function usePreview(files, options) {
  const [state, setState] = useState(
    /** @type {{found?: any, error?: any, names: string[], busy?: boolean}} */ ({ names: [] }),
  );
  const settled = useSettled(options);
  useEffect(() => {
    const left = new AbortController();
    setState((old) => ({ ...old, busy: true }));
    preview(files, settled, left.signal).then(
      (found) => left.signal.aborted || setState({ found, names: found.columns.map(({ name }) => name) }),
      (error) => {
        const offered = error.field?.endsWith("_column") && error.choices;
        if (!left.signal.aborted) setState((old) => ({ error, names: offered || old.names }));
      },
    );
    return () => left.abort();
  }, [files, settled]);
  return state;
}

/** @param {{option: Option, value: any, onChange: (value: any) => void}} props */
function OtherOption({ option: { name, help, schema, default: initial }, value, onChange }) {
  const [{ isBoolean, isClosed, choices }, label] = [kindOf(schema), name.replaceAll("_", " ")];
  if (isBoolean)
    return html`<${Check} help=${help} checked=${Boolean(value)} onChange=${onChange}>${label}<//>`;
  if (isClosed)
    return html`<${Select} ...${{ label, help, value, onChange }} choices=${[["", "default"], ...choices]} />`;
  return html`<${TextField} ...${{ label, help, value }} placeholder=${initial ?? ""} onInput=${onChange} />`;
}

function Columns({ found, names, options, set }) {
  const usual = (text) => ["", text ? `${text} (found)` : "find it"];
  const rows = Array.from({ length: 30 }, (_, i) => [i + 1, `row ${i + 1}`]);
  const header =
    !options.header && found?.header != null && (found.header === "none" ? "none" : `row ${found.header}`);
  const column = (role) => {
    const name = `${role}_column`;
    const detected = !options[name] && found?.columns.find((x) => x.role === role)?.name;
    return html`<${Select} label="${role} column" value=${options[name]} onChange=${set(name)}
      choices=${[usual(detected), ["-", "none"], ...names]} />`;
  };
  return html`<div class="fields">
    <${Select} label="Header" value=${options.header} onChange=${set("header")} choices=${[usual(header), "none", ...rows]} />
    ${names.length > 0 && ROLES.map(column)}
  </div>`;
}

const Faults = ({ items }) =>
  html`<ul class="remarks">${items.slice(0, 200).map(({ place, reason }) => html`<li>${place}: ${reason}</li>`)}</ul>`;

function Forms({ lemma, counted, not_counted: others }) {
  const listed = (counts) =>
    Object.entries(counts)
      .map(([form, n]) => `${form} (${whole(n)})`)
      .join(", ");
  return html`<p><b>${lemma}</b>: ${listed(counted) || "no form was found"}.
    ${listed(others) && html`<span class="soft"> Similar, but not taken: ${listed(others)}.</span>`}</p>`;
}

function Found({ found }) {
  const labelled = sum(found.words.map(labelledLines));
  const aside = (line) => [line.lemma, line.sense].filter(Boolean).join(" · ");
  return html`
    <p class="lead" role="status">
      ${count(found.n_occurrences, "line")} of ${count(found.words.length, "word")}${labelled > 0 && `, ${whole(labelled)} with a sense`}.
      <span class="soft"> Read as ${[found.format, found.encoding].filter(Boolean).join(", ")}.</span>
    </p>
    ${found.forms.slice(0, 20).map((forms) => html`<${Forms} ...${forms} />`)}
    <${Notes} texts=${found.warnings} />
    ${found.left_out.length > 0 && html`<details><summary>${count(found.left_out.length, "row")} left out</summary><${Faults} items=${found.left_out} /></details>`}
    <${Concordance} lines=${found.occurrences.slice(0, 8)} aside=${aside} />`;
}

/** The buttons stay in one place above the preview, so a click lands however the preview changes. */
export function Upload({ files, onCancel }) {
  const [options, setOptions] = useState(/** @type {Record<string, any>} */ ({}));
  const [progress, setProgress] = useState(/** @type {number | null} */ (null));
  const { found, error, names, busy } = usePreview(files, options);
  const declared = useGet("/methods").data?.upload ?? [];
  const set = (name) => (value) => setOptions((old) => ({ ...old, [name]: value }));

  async function keep(event) {
    const onlyStore = event.submitter?.name === "store";
    setProgress(0);
    const dataset = await store(files, options, setProgress).finally(() => setProgress(null));
    if (onlyStore) go(href(`/datasets/${dataset.id}/experiments`));
    else await openSenses(dataset);
  }

  const title =
    files.length > 1 ? `${files[0].name} and ${count(files.length - 1, "more file")}` : files[0].name;
  return html`<${Card} title=${title} tools=${html`<${Button} kind="quiet" onClick=${onCancel}>Cancel<//>`}>
    <${Form} class="stack" onSubmit=${keep}>
      <div class="fields">
        <${TextField} label="Language" list="languages" hint="A code such as en, nl or pl" value=${options.language} onInput=${set("language")} />
        <datalist id="languages">${LANGUAGES.map((code) => html`<option value=${code}>${languageNames.of(code)}</option>`)}</datalist>
        <${TextField} label="Words to study" wide hint="For running text, with commas between them" value=${options.lemmas} onInput=${set("lemmas")} />
      </div>
      <div class="row">
        <${Submit}>Find the senses<//>
        <${Submit} kind="plain" name="store">Set up an experiment<//>
        ${progress != null && html`<progress aria-label="Reading the files" value=${progress} />`}
      </div>
      ${(names.length > 0 || error || options.header) && html`<${Columns} ...${{ found, names, options, set }} />`}
      <details>
        <summary>More options</summary>
        <div class="fields">
          ${declared
            .filter(({ name }) => !FIRST.includes(name))
            .map(
              (option) =>
                html`<${OtherOption} option=${option} value=${options[option.name]} onChange=${set(option.name)} />`,
            )}
          <${FileButton} onFiles=${([file]) => set("key")(file)}>${options.key ? `Key: ${options.key.name}` : "Add a key file"}<//>
        </div>
      </details>
    <//>
    <div class="stack" aria-busy=${Boolean(busy)}>
      ${!found && !error && html`<${Loading}>Reading…<//>`}
      ${
        error &&
        html`<${Trouble} error=${error}>
          ${error.faults && html`<${Faults} items=${error.faults} /><${Button} onClick=${() => set("skip_bad_rows")(true)}>Leave these rows out<//>`}
        <//>`
      }
      ${found && html`<${Found} found=${found} />`}
    </div>
  <//>`;
}
