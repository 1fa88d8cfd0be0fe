// Figures and codes as a person reads them.

const HOURS_A_MONTH = 730;

/** @param {number} value */
export const number = (value) => value.toLocaleString();

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/**
 * @param {number} amount
 * @param {{currency: string, estimated?: boolean}} kind
 */
export function money(amount, { currency, estimated }) {
  const digits = amount === 0 || amount >= 100 ? 0 : 2;
  const text = amount.toLocaleString(undefined, {
    style: "currency",
    currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return estimated ? `≈${text}` : text;
}

/**
 * One node's price needs more digits than a sum does.
 * @param {Api<"NodePrice">} price
 * @param {string} currency empty for a bare number
 */
export const hourlyPrice = ({ hourly, source }, currency) =>
  (source === "ESTIMATE" ? "≈" : "") +
  hourly.toLocaleString(undefined, { maximumFractionDigits: 4, ...(currency && { style: "currency", currency }) });

/** @param {{hourly: number, currency: string, estimated?: boolean}} cost */
export const monthly = (cost) => money(cost.hourly * HOURS_A_MONTH, cost);

/**
 * A cost that leaves nodes out is only a lower bound, and says nothing at all if it is zero.
 * @param {Api<"Cost">} cost
 */
export function knownCost(cost, hours = HOURS_A_MONTH) {
  const amount = money(cost.hourly * hours, { currency: cost.currency, estimated: cost.hourlyEstimated > 0 });
  if (cost.complete) {
    return amount;
  }
  return cost.hourly > 0 ? `${amount}+` : "Unknown";
}

/** @param {Api<"Cost">} cost */
export const unpriced = ({ unpricedNodes }) => unpricedNodes > 0 && `${plural(unpricedNodes, "node")} without a price`;

/**
 * Any code of the API, also one that is newer than the console: `NO_ROOM` and `NoRoom` give "No room".
 * @param {string} code
 */
export function words(code) {
  const text = code
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {Api<"Subject">} subject */
export const subjectName = ({ namespace, name }) => (namespace ? `${namespace}/${name}` : name);

/** @param {string | number} time */
export const dateTime = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 90) {
    return `${seconds} s`;
  }
  if (seconds < 90 * 60) {
    return `${Math.round(seconds / 60)} min`;
  }
  return seconds < 48 * 3600 ? `${Math.round(seconds / 3600)} h` : plural(Math.round(seconds / 86_400), "day");
}
