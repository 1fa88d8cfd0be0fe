// Stacked bars over time, drawn by uPlot in the colours that the style sheet gives its element.
import { div } from "../core/html.js";
import { theme } from "../core/theme.js";
import { useLayoutEffect, useRef } from "../lib/hooks.js";
import uPlot from "../lib/uplot.js";
import { inUtc } from "./period.js";

const HEIGHT = 220;
const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/**
 * @typedef {object} Props
 * @property {string} label says what it shows, for those who cannot see it
 * @property {number} stepLength in milliseconds
 * @property {number[]} times the start of every step, also of those without a bar
 * @property {(number | null)[]} totals the height of each bar
 * @property {(number | null)[]} requested the height of its lower part
 * @property {(index: number | undefined) => void} point told the step under the pointer
 */

/** @param {Props} props */
export function Bars(props) {
  const { label, stepLength, times, totals, requested } = props;
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const plot = useRef(/** @type {uPlot | null} */ (null));
  const colours = theme.use();

  useLayoutEffect(() => {
    const element = box.current;
    if (!element) {
      return undefined;
    }
    const made = new uPlot(options(element, props), [times, totals, requested], element);
    const resizing = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizing.observe(element);
    plot.current = made;
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, [colours, stepLength]);

  useLayoutEffect(() => plot.current?.setData([times, totals, requested]), [String([times, totals, requested])]);

  return div({ ref: box, class: "plot bars", role: "img", "aria-label": label });
}

/**
 * @param {HTMLElement} element
 * @param {Props} props
 * @returns {uPlot.Options}
 */
function options(element, { stepLength, point }) {
  const style = getComputedStyle(element);
  const axis = { stroke: style.color, font: `11px ${style.fontFamily}`, ticks: { show: false } };
  /** @param {string} colour */
  const bars = (colour) => ({
    fill: style.getPropertyValue(colour),
    width: 0,
    points: { show: false },
    paths: uPlot.paths.bars?.({ size: [0.75, 48] }),
  });
  const counts = stepLength === HOUR ? [1, 2, 3, 6, 12, 24] : [1, 2, 5, 10, 15, 30, 60, 120, 240];
  const steps = counts.map((count) => count * stepLength);
  return {
    width: element.clientWidth,
    height: HEIGHT,
    padding: [8, 12, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false }, sync: { key: "costs" } },
    scales: {
      x: {
        time: false,
        range: ({ data: [times] }) => [
          (times[0] ?? 0) - stepLength / 2,
          (times[times.length - 1] ?? 0) + stepLength / 2,
        ],
      },
      y: { range: (_plot, _least, most) => [0, most > 0 ? most * 1.08 : 1] },
    },
    axes: [
      { ...axis, size: 26, space: 64, incrs: steps, grid: { show: false }, values: timeLabels(stepLength) },
      {
        ...axis,
        size: 48,
        space: 36,
        grid: { stroke: style.getPropertyValue("--plot-grid"), width: 1 },
        values: (_plot, amounts) => amounts.map((amount) => amount.toLocaleString(undefined, { notation: "compact" })),
      },
    ],
    series: [{}, bars("--plot-fill"), bars("--plot-line")],
    hooks: { setCursor: [({ cursor }) => point(cursor.idx ?? undefined)] },
  };
}

/** @type {(stepLength: number) => uPlot.Axis.DynamicValues} */
const timeLabels = (stepLength) => (_plot, times) =>
  times.map((time) =>
    inUtc(time, stepLength < DAY && time % DAY > 0 ? { timeStyle: "short" } : { month: "short", day: "numeric" }),
  );
