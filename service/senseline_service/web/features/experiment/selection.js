// Some of a plot's lines, short enough for the address: one bit for each line, and `.0` to mark the end.

/** @param {Iterable<number>} numbers */
export function packSelection(numbers) {
  const bytes = [];
  for (const number of numbers) bytes[number >> 3] = (bytes[number >> 3] ?? 0) | (1 << (number & 7));
  const text = btoa(String.fromCharCode(...Array.from(bytes, (byte) => byte ?? 0)));
  return text && `${text}.0`;
}

/** Null also for one that was cut short, which would select other lines. @param {string | undefined} text */
export function unpackSelection(text) {
  const [, packed] = text?.match(/^((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}(?:==|[A-Za-z\d+/]=))?)\.0$/) ?? [];
  if (!packed) return null;
  const bytes = Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Set(
    bytes.flatMap((byte, i) =>
      [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bit) => (byte & (1 << bit) ? [8 * i + bit] : [])),
    ),
  );
}
