// A form for a grid, from the declarations of /v1/methods. Commas between values make an axis.

import { field, fill, h, select } from "./dom.js";

const FIRST = ["weighting", "window", "model", "criterion", "layer", "variable", "k"];

function parse(text, schema) {
  const own = schema.anyOf?.find((part) => part.type === "array") ?? schema;
  const literal = (word) => (/^(true|false|null|-?\d+(\.\d+)?)$/.test(word) && JSON.stringify(own).match(/integer|number|boolean/) ? JSON.parse(word) : word);
  const values = text.split(",").map((word) => word.trim()).filter(Boolean).map(literal);
  return values.length > 1 || own.type === "array" ? values : values[0];
}

// Controls that keep `values` up to date.
export function optionFields(options, values, changed) {
  const control = ({ name, help, schema, default: initial }) => {
    const put = (value) => {
      if (value === undefined || value.length === 0) delete values[name];
      else values[name] = value;
      changed();
    };
    if (schema.enum && FIRST.includes(name)) {
      const boxes = schema.enum.map((value) => h("input", {
        type: "checkbox", value, checked: value === initial,
        onchange: () => put(boxes.filter((box) => box.checked).map((box) => box.value)),
      }));
      return h("div", { role: "group", "aria-label": name, title: help }, h("small", {}, name),
        h("div.chips", {}, boxes.map((box) => h("label", {}, box, box.value))));
    }
    const oninput = (event) => put(parse(event.target.value, schema));
    const choices = JSON.stringify(schema).match(/"enum":\[(.*?)\]/)?.[1].replaceAll('"', " ");
    return field(name, h("input", { type: "text", placeholder: initial ?? "", oninput }), choices ? `${help} Values:${choices}` : help);
  };
  const [first, rest] = [true, false].map((wanted) => options.filter(({ name }) => FIRST.includes(name) === wanted));
  return [h("div.row", {}, first.map(control)),
    rest.length > 0 && h("details", {}, h("summary", {}, "More options"), h("div.row", {}, rest.map(control)))];
}

// An editable list of models or algorithms, which keeps `blocks` up to date.
export function blockList(noun, methods, blocks, skipped, changed) {
  const list = h("div");
  const show = (block) => {
    const { help, options } = methods.find(({ name }) => name === block.type);
    const drop = () => (blocks.splice(blocks.indexOf(block), 1), box.remove(), changed());
    const box = h("fieldset", {}, h("legend", {}, block.type, " ", h("button.quiet", { onclick: drop }, "remove")),
      h("small", {}, help), optionFields(options.filter(({ name }) => !skipped.includes(name)), block, changed));
    return box;
  };
  const kind = select(methods.map(({ name }) => name), methods[0].name);
  const add = () => (blocks.push({ type: kind.value }), list.append(show(blocks.at(-1))), changed());
  fill(list, blocks.map(show));
  return h("div", {}, list, h("div.row", {}, field(`another ${noun}`, kind), h("button", { onclick: add }, `Add ${noun}`)));
}
