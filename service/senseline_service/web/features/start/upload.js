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
import { Loading, Note, Notes, Trouble } from "../../components/feedback.js";
import { Card } from "../../components/layout.js";
import { Concordance } from "../../components/passage.js";
import { go, href } from "../../lib/address.js";
import { remove } from "../../lib/api.js";
import { count, sum, whole } from "../../lib/format.js";
import { kindOf } from "../../lib/options.js";
import { useGet } from "../../lib/resource.js";
import { refresh } from "../../lib/revision.js";
import { html, useEffect, useRef, useState } from "../../lib/ui.js";
import { labelledLines } from "../../lib/words.js";
import { GOALS } from "./goals.js";
import { preview, store, storeCorpus } from "./storing.js";

const ROLES = ["left", "target", "right", "text", "lemma", "sense", "id"];
const FIRST = ["language", "lemmas", "header", ...ROLES.map((role) => `${role}_column`)];
const LANGUAGES = "ar cs da de el en es fi fr he hu it ja ko nl no pl pt ro ru sk sl sv th tr uk zh".split(
  " ",
);
const languageNames = new Intl.DisplayNames("en", { type: "language" });

const WORDS_FIELD = "Words to study";
const NEEDS_WORDS = `This is running text. Choose from its word list, or name your words under “${WORDS_FIELD}”.`;

/** The service's message, with its options named as this form names them. */
function inFormWords(message, declared) {
  const isOption = (name) => declared.some((option) => option.name === name);
  return message.replace(/`(\w+)`|\b[a-z]+(?:_[a-z]+)+\b/g, (text, quoted) => {
    const name = quoted ?? text;
    return isOption(name) ? `“${name === "lemmas" ? WORDS_FIELD : name.replaceAll("_", " ")}”` : text;
  });
}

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

function Found({ found, declared }) {
  const labelled = sum(found.words.map(labelledLines));
  const aside = (line) => [line.lemma, line.sense].filter(Boolean).join(" · ");
  return html`
    <p class="lead" role="status">
      ${count(found.n_occurrences, "line")} of ${count(found.words.length, "word")}${labelled > 0 && `, ${whole(labelled)} with a sense`}.
      <span class="soft"> Read as ${[found.format, found.encoding].filter(Boolean).join(", ")}.</span>
    </p>
    ${found.forms.slice(0, 20).map((forms) => html`<${Forms} ...${forms} />`)}
    <${Notes} texts=${found.warnings.map((text) => inFormWords(text, declared))} />
    ${found.left_out.length > 0 && html`<details><summary>${count(found.left_out.length, "row")} left out</summary><${Faults} items=${found.left_out} /></details>`}
    <${Concordance} lines=${found.occurrences.slice(0, 8)} aside=${aside} />`;
}

/** The buttons stay in one place above the preview, so a click lands however the preview changes. */
export function Upload({ files, goal, onCancel }) {
  const [options, setOptions] = useState(/** @type {Record<string, any>} */ ({}));
  const [progress, setProgress] = useState(/** @type {number | null} */ (null));
  const { found, error, names, busy } = usePreview(files, options);
  const { upload: declared = [], corpus: ofTexts = [] } = useGet("/methods").data ?? {};
  const set = (name) => (value) => setOptions((old) => ({ ...old, [name]: value }));

  const needsWords = error?.code === "no_targets" && error.field === "lemmas" && !options.lemmas?.trim();
  const asTexts = needsWords || !goal.open;
  // Enter presses the first button.
  const goals = [goal, ...GOALS.filter((other) => other !== goal)].filter(({ open }) => open);
  const { current: upload } = useRef({ cancel: new AbortController(), left: false });
  useEffect(() => () => Object.assign(upload, { left: true }), []);

  async function keep(event) {
    const { open } = goals.find(({ name }) => name === event.submitter?.name) ?? goals[0];
    setProgress(0);
    try {
      if (asTexts) return await openTexts();
      const dataset = await store(files, options, setProgress, upload.cancel.signal);
      if (!upload.left) await open(dataset);
    } catch (problem) {
      if (!upload.cancel.signal.aborted) throw new Error(inFormWords(problem.message, declared));
    } finally {
      setProgress(null);
      if (upload.left) refresh();
    }
  }

  async function openTexts() {
    const own = Object.fromEntries(ofTexts.map(({ name }) => [name, options[name]]));
    const { id } = await storeCorpus(files, own);
    if (upload.cancel.signal.aborted) await remove(`/corpora/${id}`);
    else if (!upload.left) go(href(`/corpora/${id}${goal.open ? "" : "/scans"}`));
  }

  function cancel() {
    upload.cancel.abort();
    onCancel();
  }

  const title =
    files.length > 1 ? `${files[0].name} and ${count(files.length - 1, "more file")}` : files[0].name;
  return html`<${Card} title=${title} tools=${html`<${Button} kind="quiet" onClick=${cancel}>Cancel<//>`}>
    <${Form} class="stack" onSubmit=${keep}>
      <div class="fields">
        <${TextField} label="Language" list="languages" hint="A code such as en, nl or pl" value=${options.language} onInput=${set("language")} />
        <datalist id="languages">${LANGUAGES.map((code) => html`<option value=${code}>${languageNames.of(code)}</option>`)}</datalist>
        <${TextField} label=${WORDS_FIELD} name="lemmas" wide hint="For running text, with commas between them" value=${options.lemmas} onInput=${set("lemmas")} />
      </div>
      <div class="row">
        ${asTexts && html`<${Submit}>${goal.open ? "Show the word list" : "Set up a scan"}<//>`}
        ${!asTexts && goals.map((own) => html`<${Submit} kind=${own === goal ? "primary" : "plain"} name=${own.name}>${own.action}<//>`)}
        ${progress != null && html`<progress aria-label="Reading the files" value=${progress} />`}
      </div>
      ${!needsWords && (names.length > 0 || error || options.header) && html`<${Columns} ...${{ found, names, options, set }} />`}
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
      ${needsWords && html`<${Note}>${NEEDS_WORDS}<//>`}
      ${
        error &&
        !needsWords &&
        html`<${Trouble} error=${new Error(inFormWords(error.message, declared))}>
          ${error.faults && html`<${Faults} items=${error.faults} /><${Button} onClick=${() => set("skip_bad_rows")(true)}>Leave these rows out<//>`}
        <//>`
      }
      ${found && html`<${Found} ...${{ found, declared }} />`}
    </div>
  <//>`;
}
