import { words } from "../core/format.js";
import { a, button, div, input, option, select } from "../core/html.js";
import { href, setQuery } from "../core/route.js";
import { useEffect, useState } from "../lib/hooks.js";
import { field, localForm } from "../ui/forms.js";

const TEXTS = { cluster: "Cluster", nodeGroup: "Node group", node: "Node", labelSelector: "Cluster labels" };
const TIMES = { since: "From", until: "Until" };
const ACTIONS = [
  "GROW",
  "DRAIN",
  "INTERRUPTION",
  "EXTERNAL_RESIZE",
  "DELETE",
  "TRIM",
  "CANCEL",
  "RESTORE",
  "PROTECT",
  "UNPROTECT",
];

/**
 * The address has them under the API's own names.
 * @param {Record<string, string>} query
 */
export function filtersIn(query) {
  return Object.fromEntries(
    Object.entries(query).filter(([name]) => name in TEXTS || name in TIMES || name === "action"),
  );
}

/** @param {{filters: Record<string, string>}} props */
export function FilterForm({ filters }) {
  const [edits, setEdits] = useState(/** @type {Record<string, string>} */ ({}));
  useEffect(() => setEdits({}), [JSON.stringify(filters)]);

  /** @param {string} name */
  const bound = (name) => ({
    name,
    value: edits[name] ?? (name in TIMES ? localTime(filters[name]) : (filters[name] ?? "")),
    /** @param {{currentTarget: {value: string}}} event */
    onInput: (event) => setEdits({ ...edits, [name]: event.currentTarget.value }),
  });

  function submit() {
    const changes = Object.entries(edits).map(([name, text]) => [
      name,
      name in TIMES && text ? new Date(text).toISOString() : text.trim(),
    ]);
    setQuery({ ...Object.fromEntries(changes), cursor: "" });
  }

  const actions = [...new Set(["", ...ACTIONS, filters.action ?? ""])];
  return localForm(
    { class: "panel filters", submit },
    Object.entries(TEXTS).map(([name, title]) =>
      field(
        title,
        input({
          ...bound(name),
          placeholder: name === "labelSelector" ? "Any, or such as env=prod" : "Any",
          spellcheck: false,
        }),
      ),
    ),
    field(
      "Action",
      select(
        bound("action"),
        actions.map((value) => option({ value }, words(value) || "Any, or none")),
      ),
    ),
    Object.entries(TIMES).map(([name, title]) => field(title, input({ ...bound(name), type: "datetime-local" }))),
    div(
      { class: "row" },
      button({ type: "submit", class: "primary" }, "Filter"),
      a({ class: "button", href: href(["history"]), onClick: () => setEdits({}) }, "Clear"),
    ),
  );
}

/**
 * As a field for a local time takes it.
 * @param {string | undefined} instant
 */
function localTime(instant = "") {
  const date = new Date(instant);
  const local = date.getTime() - date.getTimezoneOffset() * 60_000;
  return Number.isNaN(local) ? "" : new Date(local).toISOString().slice(0, 16);
}
