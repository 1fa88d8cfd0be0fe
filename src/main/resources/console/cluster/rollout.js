import { number, percent, plural } from "../core/format.js";
import { a, div, p, span } from "../core/html.js";
import { href } from "../core/route.js";
import { messages, reasonList } from "../plan/reasons.js";
import { badge } from "../ui/badges.js";
import { paged } from "../ui/pages.js";
import { dataTable } from "../ui/table.js";
import { relative } from "../ui/time.js";

/** @type {import("../ui/table.js").Column<Api<"RolloutNode">>[]} */
const COLUMNS = [
  {
    title: "Node",
    cell: ({ name, zone }) => [span({ class: "name" }, name), zone && p({ class: "muted small" }, zone)],
  },
  { title: "State", cell: ({ state }) => badge(state) },
  {
    title: "Detail",
    cell: ({ newNode, reasons }) => [newNode && p(`New node ${newNode}`), messages(reasons, 2)],
  },
];

/**
 * A group's cell: how many of its nodes are outdated, and the way to its rollout.
 * @param {Api<"NodeGroup">} group
 */
export function driftSummary({ cluster, name, status: { drift, rollout } }) {
  const states = /** @type {const} */ (["outdated", "current", "unknown"]);
  const present = states.flatMap((state) => (drift?.[state] ? [`${number(drift[state])} ${state}`] : []));
  return [
    present.join(", ") || "–",
    div(
      { class: "row small" },
      a({ href: href(["clusters", cluster], { rollout: name }), "aria-label": `Rollout of ${name}` }, "Rollout"),
      rollout && [badge(rollout.state), span({ class: "muted" }, replaced(rollout.counts))],
    ),
  ];
}

/** @param {Api<"Rollout">} rollout */
export function rolloutProgress({ state, rotation, counts, nodes = [], reasons, steps, surplusNodes, startedAt }) {
  return div(
    { class: "stack", role: "group", "aria-label": "Progress" },
    div(
      { class: "row", "aria-live": "polite" },
      badge(state),
      span({ class: "name" }, counts ? replaced(counts) : "Selecting nodes…"),
      span({ class: "muted" }, rotation ? "begun by the rotation policy " : "began ", relative(startedAt)),
    ),
    counts &&
      counts.total > 0 &&
      div(
        { class: "bounds info" },
        span({
          class: "gauge",
          style: {
            "--size": percent((counts.replaced + counts.skipped) / counts.total),
            "--min": "0%",
            "--max": "100%",
          },
        }),
      ),
    reasons.length > 0 ? reasonList(reasons, { live: true }) : p({ class: "muted" }, steps.at(-1)?.note),
    surplusNodes.length > 0 && p(`It is removing ${surplusNodes.join(", ")} again.`),
    rolloutNodes(nodes),
  );
}

/** @param {Api<"RolloutNode">[]} nodes */
export function rolloutNodes(nodes) {
  return nodes.length > 0 && paged(nodes, 10, (shown) => dataTable(COLUMNS, shown, ({ name }) => name));
}

/** @param {Api<"RolloutCounts">} counts */
const replaced = (counts) => `${number(counts.replaced)} of ${plural(counts.total, "node")} replaced`;
