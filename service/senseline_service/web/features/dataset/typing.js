// The keys that name a sense. A digit may be a whole answer or the start of a name, such as 2a.

import { asName } from "../../lib/format.js";
import { useLatest, useLayoutEffect, useRef, useState } from "../../lib/ui.js";

const PAUSE = 500; // milliseconds after a digit, in which a further key makes it part of a name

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
      : [...slots].filter(([, slot]) => slot < 9).map(([sense, slot]) => [sense, String(slot + 1)]),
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
