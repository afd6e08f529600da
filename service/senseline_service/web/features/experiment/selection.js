// Some of a plot's lines, short enough for the address: one bit for each line.

/** @param {Iterable<number>} numbers */
export function packSelection(numbers) {
  const bytes = [];
  for (const number of numbers) bytes[number >> 3] = (bytes[number >> 3] ?? 0) | (1 << (number & 7));
  return btoa(String.fromCharCode(...Array.from(bytes, (byte) => byte ?? 0)));
}

/** @param {string | undefined} text */
export function unpackSelection(text) {
  if (!text) return null;
  const bytes = Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Set(
    bytes.flatMap((byte, i) =>
      [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bit) => (byte & (1 << bit) ? [8 * i + bit] : [])),
    ),
  );
}
