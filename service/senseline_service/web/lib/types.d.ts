// The parts of the API's replies that the pages rely on, and the pages' own shapes.

type Query = Record<string, string | number | boolean | null | undefined>;

interface Page<T> {
  items: T[];
  total: number;
}

interface Warned {
  warnings: string[];
  warning_codes: string[];
}

interface Line {
  id: string;
  lemma?: string;
  sense: string | null;
  left: string;
  target: string;
  right: string;
  confidence?: number | null;
  citation?: string | null;
  /** The name of the sense that the page shows it under. */
  under?: string | null;
}

interface Word {
  lemma: string;
  n_occurrences: number;
  senses: Record<string, number>;
}

interface Dataset extends Warned {
  id: string;
  name: string;
  language: string | null;
  version: number;
  corpus: string | null;
  n_occurrences: number;
  words: Word[];
  variables: string[];
  created_at: string;
}

interface Job extends Warned {
  id: string;
  name: string | null;
  dataset: string;
  dataset_version: number | null;
  status: "queued" | "running" | "succeeded" | "failed" | "cancelled";
  message: string | null;
  progress: { done: number; total: number };
  seconds_left: number | null;
  spec: Record<string, any>;
  error: string | null;
  created_at: string;
  finished_at: string | null;
}

interface Option {
  name: string;
  help: string;
  default: unknown;
  schema: JsonSchema;
}

interface JsonSchema {
  type?: string;
  enum?: string[];
  items?: JsonSchema;
  anyOf?: JsonSchema[];
}

interface Example extends Omit<Line, "sense"> {
  labelled: boolean;
}

interface Source {
  kind: "wordnet" | "dictionary" | "model" | "joined";
  title: string;
  licence: string | null;
  language: string | null;
}

interface Alternative {
  name: string | null;
  definition: string;
  source: Source | null;
  probability: number;
  sense_id: string | null;
}

interface EntrySense {
  id: string;
  name: string;
  status: "proposed" | "kept";
  definition: string | null;
  source: Source | null;
  alternatives: Alternative[];
  possibly_missing: boolean;
  attested: boolean | null;
  kind: string;
  part_of_speech: string | null;
  parent: string | null;
  order: number;
  n_lines: number;
  n_labelled: number;
  share: number | null;
  mark_reason: string | null;
  examples: Example[];
  chosen_examples: string[];
  rejected_examples: string[];
  collocates: { word: string }[];
  possible_subsenses: Pick<EntrySense, "id" | "name" | "definition" | "source" | "n_lines" | "examples">[];
}

interface Entry {
  lemma: string;
  verdict: string;
  reason: string;
  basis_note: string;
  dictionary_note: string | null;
  n_unassigned: number;
  senses: EntrySense[];
}

/** What all the parts of the Senses view share. */
interface WordProps {
  dataset: Dataset;
  lemma: string;
  senses: EntrySense[];
  query: Record<string, string>;
  /** As in the entry's `Resource`. */
  since: number;
  /** It changes with the entry. */
  stamp: string;
  /** The entry lacks this tab's latest change. */
  busy: boolean;
  /** The operator has a language model. */
  canDraft: boolean;
  edit: ReturnType<typeof import("./edits.js").editsOf>;
}

/** What a write does, so that a page can show it before the service has it. */
interface Effect {
  lemma?: string;
  labels?: { id: string; sense: string | null; previous?: string | null }[];
  /** The labels are only the annotator's own view. */
  independent?: boolean;
  /** Whose view they are. */
  by?: string;
  rename?: { from: string[]; to: string };
}

/** One request that changes a dataset's labels or senses. */
interface Write {
  id: string;
  dataset: string;
  kind: "labels" | "senses" | "rename" | "keep" | "change" | "delete" | "split" | "undo";
  /** The id of the sense that it edits. */
  sense?: string;
  body: Record<string, any>;
  summary: string;
  effect: Effect;
  /** The id of the write that it undoes. */
  undoes?: string;
  /** The dataset's version once it was saved. */
  version?: number;
  /** Why the service would not take it. */
  refusal?: { detail: string; code?: string };
}

interface Resource<T = any> {
  data?: T;
  error?: Error & { code?: string };
  /** `data` is still that of the address before. */
  outdated?: boolean;
  /** How many writes had been saved when `data` was asked for. */
  since: number;
}

interface ViewProps {
  dataset: Dataset;
  job: Job;
  query: Record<string, string>;
}

interface Figure {
  data: object[];
  layout: Record<string, any>;
}

interface Column<Row = any> {
  name: string;
  title: string;
  value: (row: Row) => any;
  show?: (row: Row) => unknown;
  number?: boolean;
  help?: string;
}

interface Window {
  Plotly: any;
}
