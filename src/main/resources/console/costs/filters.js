import { button, div, input, option, select } from "../core/html.js";
import { setQuery } from "../core/route.js";
import { useEffect, useState } from "../lib/hooks.js";
import { field, localForm } from "../ui/forms.js";
import { isoDate, PERIODS, periodIn } from "./period.js";

/** @type {Record<string, string>} */
export const GROUPINGS = { cluster: "Cluster", nodeGroup: "Node group", namespace: "Namespace", label: "Label" };

/**
 * The API's parameters for what the address selects.
 * @param {Record<string, string>} query
 */
export function parametersIn(query) {
  const { groupBy = "cluster", label = "team", cluster, labelSelector } = query;
  return { ...periodIn(query), groupBy: groupBy === "label" ? `label:${label}` : groupBy, cluster, labelSelector };
}

/**
 * A choice from a list applies at once, and typed text when the form is sent.
 * @param {{query: Record<string, string>}} props
 */
export function CostFilters({ query }) {
  const [edits, setEdits] = useState(/** @type {Record<string, string>} */ ({}));
  useEffect(() => setEdits({}), [JSON.stringify(query)]);
  const { period = "month", groupBy = "cluster" } = query;
  const { since, until } = periodIn(query);
  const dates = { from: isoDate(since), to: isoDate(until ? Date.parse(until) - 1 : Date.now()) };

  /** @param {Record<string, string>} changes */
  function apply(changes) {
    const typed = Object.entries(edits).map(([name, text]) => [name, text.trim()]);
    setQuery({ ...Object.fromEntries(typed), ...changes, page: "" });
  }

  /** @type {(name: string, fallback?: string) => {name: string, value: string, onInput: (event: {currentTarget: {value: string}}) => void}} */
  const typed = (name, fallback = "") => ({
    name,
    value: edits[name] ?? query[name] ?? fallback,
    onInput: (event) => setEdits({ ...edits, [name]: event.currentTarget.value }),
  });

  /** @param {string} value */
  const choosePeriod = (value) => apply({ period: value, ...(value === "dates" ? dates : { from: "", to: "" }) });

  return localForm(
    { class: "panel cost-filters", submit: () => apply({}) },
    field(
      "Period",
      select(
        { name: "period", value: period, onChange: (event) => choosePeriod(event.currentTarget.value) },
        [...PERIODS, { value: "dates", text: "Between dates" }].map(({ value, text }) => option({ value }, text)),
      ),
    ),
    period === "dates" && field("First day", input({ ...typed("from", dates.from), type: "date" })),
    period === "dates" && field("Last day", input({ ...typed("to", dates.to), type: "date" })),
    field(
      "Group by",
      select(
        { name: "groupBy", value: groupBy, onChange: (event) => apply({ groupBy: event.currentTarget.value }) },
        Object.entries(GROUPINGS).map(([value, text]) => option({ value }, text)),
      ),
    ),
    groupBy === "label" && field("Label key", input({ ...typed("label", "team"), spellcheck: false })),
    field("Cluster", input({ ...typed("cluster"), placeholder: "All", spellcheck: false })),
    field("Cluster labels", input({ ...typed("labelSelector"), placeholder: "Such as env=prod", spellcheck: false })),
    div(button({ type: "submit", class: "primary" }, "Show")),
  );
}
