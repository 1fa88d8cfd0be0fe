import { div, figcaption, figure, p, span } from "../core/html.js";
import { useState } from "../lib/hooks.js";
import { h } from "../lib/preact.js";
import { panel } from "../ui/layout.js";
import { Bars } from "./bars.js";
import { STEP_LENGTHS, stepName } from "./period.js";

/**
 * The cost of each step and the running total, both divided into what pods requested and what was idle.
 * @param {{report: Api<"CostReport">, step: import("./period.js").Step, money: (amount: number) => string}} props
 */
export function CostCharts({ report, step, money }) {
  const [pointedAt, point] = useState(/** @type {number | undefined} */ (undefined));
  const stepLength = STEP_LENGTHS[step];
  const byTime = new Map(report.series.map((one) => [Date.parse(one.at), one]));
  const first = Math.min(...byTime.keys());
  const count = (Math.max(...byTime.keys()) - first) / stepLength + 1;
  const times = Array.from({ length: count }, (_, index) => first + index * stepLength);
  const each = times.map((time) => byTime.get(time));
  let sum = { cost: 0, idle: 0 };
  const running = each.map((one) => {
    sum = { cost: sum.cost + (one?.cost ?? 0), idle: sum.idle + (one?.idle ?? 0) };
    return sum;
  });
  const index = Math.min(pointedAt ?? count, count - 1);
  const when = stepName(times[index] ?? first, step);

  /** @type {(title: string, note: string, values: ({cost: number, idle: number} | undefined)[]) => Children} */
  const chart = (title, note, values) => {
    const read = values[index];
    return figure(
      { class: "info" },
      figcaption(
        span({ class: "muted" }, title),
        div(
          { class: "row reading" },
          span({ class: "figure" }, read ? money(read.cost) : "Not observed"),
          span({ class: "muted small" }, note),
        ),
      ),
      h(Bars, {
        label: `${title}: up to ${money(Math.max(...values.map((one) => one?.cost ?? 0)))}`,
        stepLength,
        times,
        totals: values.map((one) => one?.cost ?? null),
        requested: values.map((one) => (one ? one.cost - one.idle : null)),
        point,
      }),
    );
  };

  const legend = div(
    { class: "row muted small info" },
    span({ class: "legend" }, span({ class: "swatch requested" }), "Requested by pods"),
    span({ class: "legend" }, span({ class: "swatch idle" }), "Idle"),
  );
  return panel(
    { title: "Over time", aside: legend },
    div({ class: "charts" }, chart(`By ${step}`, when, each), chart("Running total", `through ${when}`, running)),
    p({ class: "muted small" }, "Times are in UTC. Where nothing was observed, there is no bar."),
  );
}
