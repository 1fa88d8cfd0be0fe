import * as api from "../core/api.js";
import { plural } from "../core/format.js";
import { a, button, div, span } from "../core/html.js";
import { useRequest } from "../core/load.js";
import { href, setQuery } from "../core/route.js";
import { icon } from "../ui/icon.js";
import { panel } from "../ui/layout.js";
import { pageOf } from "../ui/pages.js";
import { notice } from "../ui/states.js";
import { dataTable } from "../ui/table.js";
import { GROUPINGS } from "./filters.js";
import { isoDate } from "./period.js";

/** The items that are not names of the users' own. */
const RESERVED = new Map([
  ["__idle__", "Idle: no pod requested it"],
  ["__unlabelled__", "Without this label"],
  ["__unmanaged__", "Nodes in no group"],
  ["__other__", "Others, not kept one by one"],
  ["", "An empty value"],
]);

/**
 * @typedef {object} Props
 * @property {Api<"CostReport">} report
 * @property {Query} parameters those that the report was read with
 * @property {Record<string, string>} query
 * @property {(amount: number) => string} money
 */

/** @param {Props} props */
export function CostItems({ report, parameters, query, money }) {
  const download = useRequest();
  const { groupBy, items, total } = report;
  const title = GROUPINGS[groupBy] ?? groupBy.replace("label:", "Label ");
  const dearest = items[0]?.cost || 1;

  /** @param {Api<"CostItem">} item */
  function name({ key, clusters = 1 }) {
    const reserved = RESERVED.get(key);
    const namespaces = href(["costs"], { ...query, cluster: key, groupBy: "namespace", page: "" });
    const own = groupBy === "cluster" ? a({ class: "name", href: namespaces }, key) : span({ class: "name" }, key);
    return div(
      { class: "row cost-name" },
      reserved ? span({ class: "muted" }, reserved) : own,
      clusters > 1 && span({ class: "muted small" }, `in ${plural(clusters, "cluster")}`),
    );
  }

  /** @param {Api<"CostItem">} item */
  const share = ({ cost, idle }) =>
    div(
      { class: "share info" },
      div(
        span({ class: "requested", style: { width: `${(100 * (cost - idle)) / dearest}%` } }),
        span({ class: "idle", style: { width: `${(100 * idle) / dearest}%` } }),
      ),
      (total > 0 ? cost / total : 0).toLocaleString(undefined, { style: "percent", minimumFractionDigits: 1 }),
    );

  /** @type {import("../ui/table.js").Column<Api<"CostItem">>[]} */
  const columns = [
    { title, cell: name },
    { title: "Share", cell: share },
    { title: "Of which idle", numeric: true, cell: ({ idle }) => span({ class: "muted" }, money(idle)) },
    { title: "Cost", numeric: true, cell: ({ cost }) => span({ class: "name" }, money(cost)) },
  ];
  const ofMachines = groupBy === "cluster" || groupBy === "nodeGroup";
  const shown = columns.filter((column) => ofMachines || column.title !== "Of which idle");
  const file = `costs-${groupBy.replace(/\W+/g, "-")}-${isoDate(report.since)}.csv`;

  return panel(
    {
      title: `By ${title.replace(/^./, (first) => first.toLowerCase())}`,
      aside: button(
        { type: "button", "aria-busy": download.busy, onClick: () => download.run(save(parameters, file)) },
        icon("down"),
        "Download CSV",
      ),
    },
    download.error && notice("bad", download.error.message),
    pageOf(items, { size: 25, page: Number(query.page), turn: (to) => setQuery({ page: to }) }, (rows) =>
      dataTable(shown, rows, ({ key }) => key),
    ),
  );
}

/**
 * A plain link could not send the token, so the file is fetched first.
 * @param {Query} parameters
 * @param {string} file
 */
async function save(parameters, file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await api.costsAsCsv(parameters));
  link.download = file;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
