// The keys that name a sense. A digit may be a whole answer or the start of a name, such as 2a.

import { asName } from "../../lib/format.js";
import { useLatest, useLayoutEffect, useRef, useState } from "../../lib/ui.js";

const PAUSE = 500; // milliseconds after a digit, in which a further key makes it part of a name
const DIGITS = 9;

/**
 * Each sense's place among the keys. The browser remembers them, so that none moves as senses come and go. A
 * place is used again only once the digits have run out.
 * @type {(dataset: Dataset, lemma: string, senses: string[]) => Map<string, number>}
 */
export function senseSlots(dataset, lemma, senses) {
  const name = `keys/${JSON.stringify([dataset.id, lemma])}`;
  /** @type {string[]} */
  const places = JSON.parse(localStorage.getItem(name) ?? "[]");
  for (const sense of senses.filter((own) => !places.includes(own))) {
    const free = places.length < DIGITS ? -1 : places.findIndex((other) => !senses.includes(other));
    places[free < 0 ? places.length : free] = sense;
  }
  try {
    localStorage.setItem(name, JSON.stringify(places));
  } catch {
    // With the storage full, the places last only as long as the senses stay the same.
  }
  return new Map(places.flatMap((sense, slot) => (senses.includes(sense) ? [[sense, slot]] : [])));
}

/**
 * By sense. Where senses are numbered, a digit stands only for the sense of that name, if it starts no other.
 * @param {Map<string, number>} slots
 */
export function digitsOf(slots) {
  const numbered = [...slots.keys()].filter((sense) => /^\d/.test(sense));
  const isAlone = (sense) => numbered.every((other) => other === sense || !other.startsWith(sense));
  return new Map(
    numbered.length
      ? numbered.filter((sense) => sense.length === 1 && isAlone(sense)).map((sense) => [sense, sense])
      : [...slots].filter(([, slot]) => slot < DIGITS).map(([sense, slot]) => [sense, String(slot + 1)]),
  );
}

/**
 * What is typed for one line. It never passes to the next. `held` is the sense whose digit awaits the pause.
 * @param {string | undefined} lineId
 * @param {(sense: string) => void} give
 */
export function useTyping(lineId, give) {
  const [state, setState] = useState(/** @type {{id?: string, text?: string, held?: string}} */ ({}));
  const { text = "", held } = state.id === lineId ? state : {};
  const timer = useRef(0);

  /** @type {(text: string, held?: string) => void} */
  function type(text, held) {
    clearTimeout(timer.current);
    setState({ id: lineId, text, held });
    if (held != null) timer.current = setTimeout(() => submitHeld.current(), PAUSE);
  }
  function submit() {
    const sense = held ?? asName(text);
    type("");
    if (sense) give(sense);
  }
  const submitHeld = useLatest(() => void (held != null && submit()));
  useLayoutEffect(() => () => submitHeld.current(), []); // the user has gone on to another view
  return { text, held, type, submit };
}
