// A form for any JSON Schema that a role's answer has.
import { actionButton } from "./actions.js";
import { el, icon } from "./dom.js";
import { capital, words } from "./format.js";

/** @typedef {{type?: string | string[], description?: string, enum?: unknown[], properties?: Record<string, Schema>, required?: string[], items?: Schema, minItems?: number, maxLength?: number, minimum?: number, maximum?: number, $ref?: string}} Schema */
/** @typedef {{node: HTMLElement, read: () => unknown}} Field */

/**
 * @param {Schema} schema
 * @param {any} value
 * @param {Schema} root
 * @returns {Field}
 */
function objectField({ properties = {}, required = [] }, value, root) {
  const fields = [...new Set([...required, ...Object.keys(properties)])].map((name) => ({
    name,
    ...schemaField(properties[name], capital(words(name)), value?.[name], root),
  }));
  const parts = fields.map(({ name, node }) =>
    el("div", "field", el("b", "", capital(words(name))), el("span", "muted", properties[name].description), node),
  );
  return {
    node: el("div", "stack", parts),
    read: () => Object.fromEntries(fields.map(({ name, read }) => [name, read()])),
  };
}

/**
 * @param {Schema} schema
 * @param {string} label
 * @param {unknown[]} values
 * @param {Schema} root
 * @returns {Field}
 */
function listField({ items = {}, minItems = 0 }, label, values, root) {
  /** @type {Set<Field>} */
  const fields = new Set();
  const list = el("div", "stack");
  /** @param {unknown} [value] */
  const add = (value) => {
    const field = schemaField(items, label, value, root);
    const remove = el(
      "button",
      {
        class: "button quiet small",
        type: "button",
        "aria-label": `Remove from ${label}`,
        onclick: () => fields.delete(field) && entry.remove(),
      },
      icon("cross"),
    );
    /** @type {HTMLElement} */
    const entry = list.appendChild(el("div", "entry", field.node, remove));
    fields.add(field);
    return entry;
  };
  for (const value of values) add(value);
  while (fields.size < minItems) add();
  const more = actionButton(
    `Add to ${label.toLowerCase()}`,
    () => /** @type {HTMLElement | null} */ (add().querySelector("input, textarea, select"))?.focus(),
    "small",
  );
  return { node: el("div", "stack", list, more), read: () => [...fields].map(({ read }) => read()) };
}

/**
 * @param {Schema} schema
 * @param {string} label
 * @param {any} value What it starts with, if anything.
 * @param {Schema} root
 * @returns {Field}
 */
export function schemaField(schema, label, value, root = schema) {
  const named = { "aria-label": label };
  if (schema.$ref)
    return schemaField(
      schema.$ref
        .split("/")
        .slice(1)
        .reduce((/** @type {any} */ part, name) => part[name], root),
      label,
      value,
      root,
    );
  if (schema.type === "object") return objectField(schema, value, root);
  if (schema.type === "array") return listField(schema, label, value ?? [], root);
  const options = schema.enum ?? (schema.type === "boolean" && [false, true]);
  if (options) {
    const node = el(
      "select",
      { ...named, required: true },
      el("option", { value: "" }, "Choose…"),
      options.map((option) => el("option", { selected: option === value }, String(option))),
    );
    return { node, read: () => options[node.selectedIndex - 1] };
  }
  if (schema.type === "number" || schema.type === "integer") {
    const node = el("input", {
      ...named,
      type: "number",
      required: true,
      step: schema.type === "integer" ? 1 : "any",
      min: schema.minimum,
      max: schema.maximum,
      value,
    });
    return { node, read: () => node.valueAsNumber };
  }
  const node = el("textarea", {
    ...named,
    rows: 1,
    maxlength: schema.maxLength,
    placeholder: schema.type === "string" ? null : "A number, true, false, null or text",
  });
  node.value = String(value ?? "");
  const asValue = () =>
    /^(-?\d+(\.\d+)?|true|false|null)$/.test(node.value) ? JSON.parse(node.value) : node.value || null;
  return { node, read: () => (schema.type === "string" ? node.value : asValue()) };
}
