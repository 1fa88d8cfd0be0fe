import { number, percent, plural, words } from "../core/format.js";
import { button, div, p, span } from "../core/html.js";
import { setQuery } from "../core/route.js";
import { nodePrice } from "../ui/amount.js";
import { badge } from "../ui/badges.js";
import { paged } from "../ui/pages.js";
import { priceNote } from "../ui/price.js";
import { empty } from "../ui/states.js";
import { dataTable } from "../ui/table.js";
import { relative } from "../ui/time.js";
import { driftSummary } from "./rollout.js";

/** @typedef {import("../ui/table.js").Column<Api<"NodeGroup">>} Column */

/** Scaling does without what these conditions are about, so they degrade nothing. */
const ADVISORY = ["Priced", "NoticesReadable"];

/** @type {Column[]} */
const COLUMNS = [
  { title: "Group", cell: ({ name }) => span({ class: "name" }, name) },
  { title: "Mode", cell: ({ status }) => badge(status.effectiveMode) },
  { title: "Size and bounds", cell: ({ status }) => [boundsGauge(status), schedule(status)] },
  { title: "Machines", cell: ({ status }) => [machines(status.sizes), headroom(status)] },
  { title: "A node an hour", cell: price },
  { title: "Drift", cell: driftSummary },
  { title: "State", cell: state },
];

/** @type {Column} */
const EDIT = {
  title: "",
  numeric: true,
  cell: ({ name }) =>
    button(
      { type: "button", "aria-label": `Edit bounds of ${name}`, onClick: () => setQuery({ edit: name }) },
      "Edit bounds",
    ),
};

/**
 * @param {Api<"NodeGroup">[]} groups
 * @param {boolean} mayEdit
 */
export function groupTable(groups, mayEdit) {
  if (groups.length === 0) {
    return empty("No node groups yet", "Plimsoll scales only the groups that are registered or discovered.");
  }
  return paged(groups, 20, (shown) => dataTable(mayEdit ? [...COLUMNS, EDIT] : COLUMNS, shown, ({ id }) => id));
}

/** @param {{sizes?: Api<"NodeGroupSizes">, effectiveBounds?: Api<"Bounds">}} group */
export function boundsGauge({ sizes, effectiveBounds }) {
  if (!sizes || !effectiveBounds) {
    return span({ class: "muted" }, "Not listed yet");
  }
  const { minSize, maxSize } = effectiveBounds;
  const { target } = sizes;
  /** @param {number} size */
  const at = (size) => percent(size / Math.max(maxSize, target, 1));
  return div(
    { class: `bounds ${target < minSize || target > maxSize ? "warn" : "info"}` },
    span({ class: "name" }, number(target)),
    span({ class: "gauge", style: { "--size": at(target), "--min": at(minSize), "--max": at(maxSize) } }),
    span({ class: "muted" }, `${number(minSize)} to ${number(maxSize)}`),
  );
}

/** @param {Api<"NodeGroupSizes"> | undefined} sizes */
function machines(sizes) {
  const states = /** @type {const} */ (["ready", "arriving", "unready", "draining"]);
  const present = states.flatMap((kind) => (sizes?.[kind] ? [`${number(sizes[kind])} ${kind}`] : []));
  return present.join(", ") || "–";
}

/**
 * The slices of one group may differ in price, as spot prices do by zone.
 * @param {Api<"NodeGroup">} group
 */
function price({ prepaidNodes, status }) {
  const prices = status.slices.flatMap((slice) => slice.price ?? []).sort((a, b) => a.hourly - b.hourly);
  const [lowest, highest] = [prices[0], prices.at(-1)];
  if (!lowest || !highest) {
    return "–";
  }
  return [
    lowest.hourly === highest.hourly ? nodePrice(lowest) : [nodePrice(lowest), " to ", nodePrice(highest)],
    p({ class: "muted small" }, priceNote(highest), prepaidNodes ? `; ${number(prepaidNodes)} prepaid` : ""),
  ];
}

/** @param {Api<"NodeGroupStatus">} status */
function schedule({ schedule: { inForce, nextChangeAt } = {} }) {
  return (
    (inForce || nextChangeAt) &&
    p(
      { class: "muted small" },
      inForce ? `By the schedule ${inForce}` : "Its own bounds",
      nextChangeAt && ["; next change ", relative(nextChangeAt)],
    )
  );
}

/** @param {Api<"NodeGroupStatus">} status */
function headroom({ headroom: room }) {
  return room && p({ class: "muted small" }, `Headroom: ${number(room.free)} of ${plural(room.slots, "slot")} free`);
}

/** @param {Api<"NodeGroup">} group */
function state({ generation, status }) {
  if (status.observedGeneration < generation) {
    return badge("RUNNING", "Not planned yet");
  }
  const failing = status.conditions.filter((condition) => condition.status !== "True");
  return [
    failing.every(({ type }) => ADVISORY.includes(type)) && badge("HEALTHY"),
    failing.map(({ type, reason, message }) =>
      div(
        { class: "condition" },
        badge(ADVISORY.includes(type) ? "ADVISORY" : "DEGRADED", words(reason ?? type)),
        p({ class: "muted small" }, message),
      ),
    ),
  ];
}
