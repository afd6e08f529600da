// Typed text as the value of a declared option.

/** @param {JsonSchema} schema @returns {JsonSchema[]} */
const alternatives = (schema) => schema.anyOf?.flatMap(alternatives) ?? [schema];

/** @param {JsonSchema} schema */
export function kindOf(schema) {
  const own = alternatives(schema);
  const list = own.find(({ type }) => type === "array");
  const parts = list?.items ? alternatives(list.items) : own;
  const takes = (type) => parts.some((part) => part.type === type);
  const choices = parts.flatMap((part) => part.enum ?? []);
  const isNumeric = takes("integer") || takes("number");
  return {
    choices,
    isList: Boolean(list),
    isNumeric,
    isDecimal: takes("number"),
    isBoolean: takes("boolean"),
    isClosed: choices.length > 0 && !isNumeric && parts.every((part) => part.enum || part.type === "null"),
  };
}

/** Commas separate names, except within quotation marks. @param {string} text */
function names(text) {
  const found = text.match(/\s*["“][^"”]*["”]|[^,]+/g) ?? [];
  return found.map((name) => name.trim().replace(/^["“](.*)["”]$/, "$1")).filter(Boolean);
}

/** One number, or several that only commas separate. */
function numbers(text, isDecimal) {
  if (isDecimal && /^-?\d+,\d+$/.test(text)) return [text.replace(",", ".")];
  const unclear = isDecimal ? /^[\d,]+,\d+$/ : /^\d{1,3}(,\d{3})+$/;
  if (unclear.test(text)) {
    throw new Error(`${text} could be one number or several. Put a space after each comma between numbers.`);
  }
  return text.split(",").filter(Boolean);
}

/** @param {string} word */
function literal(word) {
  if (/^-?(\d+\.?\d*|\.\d+)(e-?\d+)?$/i.test(word)) return Number(word);
  return /^(true|false|null)$/.test(word) ? JSON.parse(word) : word;
}

/**
 * Several values make a list, which in a grid is an axis. No text gives undefined.
 * @type {(text: string, option: Option) => unknown}
 */
export function parseOption(text, { name, schema }) {
  const { isList, isNumeric, isDecimal, isBoolean } = kindOf(schema);
  if (name === "name") return text.trim() || undefined;
  const words = () => text.split(/,?\s+|;|,$/).flatMap((part) => numbers(part, isDecimal));
  const values = isNumeric || isBoolean ? words().map(literal) : names(text);
  return values.length > 1 || (isList && values.length) ? values : values[0];
}
