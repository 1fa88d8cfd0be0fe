import * as api from "../core/api.js";
import { duration, number, percent, plural } from "../core/format.js";
import { details, li, p, summary, ul } from "../core/html.js";
import { LIVE, useLoad } from "../core/load.js";
import { h } from "../lib/preact.js";
import { PageHead, stats } from "../ui/layout.js";
import { empty, loaded, notice } from "../ui/states.js";
import { age } from "../ui/time.js";
import { CostCharts } from "./charts.js";
import { CostFilters, parametersIn } from "./filters.js";
import { CostItems } from "./items.js";
import { stepName } from "./period.js";

/** @param {{query: Record<string, string>}} props */
export function CostsPage({ query }) {
  const costs = useLoad(
    JSON.stringify({ ...query, page: "" }),
    (signal) => read(query, signal),
    (data) => (data?.parameters.until ? undefined : 6 * LIVE),
  );
  const { report, parameters } = costs.data ?? {};
  return [
    h(PageHead, {
      title: "Costs",
      note: "What the machines cost. Pods are charged for what they request.",
      aside: !parameters?.until && age("Recorded until", report?.observedUntil),
    }),
    h(CostFilters, { query }),
    loaded(costs, (data) => content(data, query)),
  ];
}

/**
 * The service rounds, so that the items add up as they are shown. A small total is read again with more decimals.
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 */
async function read(query, signal) {
  /** @param {number} decimals */
  async function readWith(decimals) {
    const parameters = { ...parametersIn(query), decimals };
    return { parameters, report: await api.costs(parameters, signal) };
  }
  const inCents = await readWith(2);
  return inCents.report.total < 10 && inCents.report.series.length > 0 ? readWith(4) : inCents;
}

/**
 * @param {Awaited<ReturnType<typeof read>>} data
 * @param {Record<string, string>} query
 */
function content({ report, parameters }, query) {
  const { decimals, step } = parameters;
  /** @param {number} amount */
  const money = (amount) =>
    amount.toLocaleString(undefined, {
      style: "currency",
      currency: report.currency,
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
    });
  if (report.series.length === 0) {
    return [
      caveats(report),
      empty("No costs were recorded in this period", "A cluster's costs appear within a minute of its first pass."),
    ];
  }
  return [
    figures(report, money),
    caveats(report),
    h(CostCharts, { report, step, money }),
    h(CostItems, { report, parameters, query, money }),
  ];
}

/**
 * @param {Api<"CostReport">} report
 * @param {(amount: number) => string} money
 */
function figures({ total, idle, blocked, estimated, complete, since, observedSince = since }, money) {
  /** @param {number} part */
  const share = (part) => percent(total > 0 ? part / total : 0);
  return stats([
    {
      label: "Total",
      value: `${estimated > 0 ? "≈" : ""}${money(total)}${complete ? "" : "+"}`,
      note: `recorded since ${stepName(observedSince, "minute")} UTC`,
    },
    { label: "Idle", value: money(idle), note: `${share(idle)} that no pod requested` },
    { label: "On blocked nodes", value: money(blocked), note: `${share(blocked)} on nodes that could not be removed` },
    { label: "Estimated", value: money(estimated), note: `${share(estimated)} at estimated prices` },
  ]);
}

/** @param {Api<"CostReport">} report */
function caveats(report) {
  const { gaps, unobservedHours, unpricedNodeHours, unpricedShare, labelKeysDropped } = report;
  const { deletedBefore, prepaidNodeHours, prepaidShare } = report;
  const texts = [
    deletedBefore && `Costs from before ${stepName(deletedBefore, "day")} have been deleted for their age.`,
    gaps.length > 0 &&
      `The total leaves out ${duration(unobservedHours * 3_600_000)} in which a cluster was not observed.`,
    unpricedNodeHours > 0 &&
      `The total leaves out ${number(unpricedNodeHours)} node-hours (${percent(unpricedShare)}) that had no price.`,
    prepaidNodeHours > 0 &&
      `The total leaves out ${number(prepaidNodeHours)} node-hours (${percent(prepaidShare)}) that were prepaid.`,
    labelKeysDropped && "A cluster had more label keys than are kept, so this label's values may lack some cost.",
  ].filter(Boolean);
  return (
    texts.length > 0 &&
    notice(
      "warn",
      texts.map((text) => p(text)),
      gaps.length > 0 &&
        details(
          summary(gaps.length < 100 ? plural(gaps.length, "gap") : "The latest 100 gaps"),
          ul({ class: "bullets" }, gaps.map(gapLine)),
        ),
    )
  );
}

/** @param {Api<"CostGap">} gap */
function gapLine({ cluster, since, until, cause }) {
  const what = cause === "UNREADABLE" ? "could not be read" : "was not watched";
  const length = duration(Date.parse(until) - Date.parse(since));
  return li(`${cluster} ${what} for ${length} from ${stepName(since, "minute")} UTC`);
}
