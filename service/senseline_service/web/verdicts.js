// Whether a word has one sense or several.

import { h } from "./dom.js";

export const VERDICTS = { one_sense: "one sense", several: "several senses", unclear: "unclear" };

export const verdict = (item) => item && h("p", {}, h("b", {}, `Verdict: ${VERDICTS[item.verdict]}.`), " ", item.reason);
