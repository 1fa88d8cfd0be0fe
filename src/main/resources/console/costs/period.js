// The periods that the page offers. Like the API, it counts days and months in UTC.

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** @typedef {"minute" | "hour" | "day"} Step */

export const STEP_LENGTHS = { minute: MINUTE, hour: HOUR, day: DAY };

/** @type {(time: number, months: number) => number} */
const monthStart = (time, months) => Date.UTC(new Date(time).getUTCFullYear(), new Date(time).getUTCMonth() + months);

/** @type {(now: number, count: number, length: number) => number} */
const latest = (now, count, length) => now - (now % length) - (count - 1) * length;

/** @type {{value: string, text: string, range: (now: number) => [number, number?]}[]} */
export const PERIODS = [
  { value: "month", text: "This month", range: (now) => [monthStart(now, 0)] },
  { value: "last-month", text: "Last month", range: (now) => [monthStart(now, -1), monthStart(now, 0)] },
  { value: "1y", text: "12 months", range: (now) => [monthStart(now, -11)] },
  { value: "30d", text: "30 days", range: (now) => [latest(now, 30, DAY)] },
  { value: "24h", text: "24 hours", range: (now) => [latest(now, 24, HOUR)] },
  { value: "1h", text: "60 minutes", range: (now) => [latest(now, 60, MINUTE)] },
];

/**
 * The API's parameters for the period in the address. Its dates `from` and `to` are both included.
 * @param {Record<string, string>} query
 * @returns {{since: string, until?: string, step: Step}}
 */
export function periodIn({ period = "month", from = "", to = "" }, now = Date.now()) {
  const [since, until] =
    period === "dates"
      ? [Date.parse(from) || monthStart(now, 0), Date.parse(to) + DAY || undefined]
      : (PERIODS.find(({ value }) => value === period)?.range(now) ?? [monthStart(now, 0)]);
  /** @type {Step} */
  let step = "day";
  if (period === "1h") {
    step = "minute";
  } else if ((until ?? now) - since <= 3 * DAY && now - since < 39 * DAY) {
    step = "hour";
  }
  return { since: new Date(since).toISOString(), until: until ? new Date(until).toISOString() : undefined, step };
}

/** @param {string | number} time */
export const isoDate = (time) => new Date(time).toISOString().slice(0, 10);

/** @type {(time: string | number, parts: Intl.DateTimeFormatOptions) => string} */
export const inUtc = (time, parts) =>
  new Date(time).toLocaleString(undefined, { ...parts, timeZone: "UTC", hourCycle: "h23" });

/** @type {(time: string | number, step: Step) => string} */
export const stepName = (time, step) =>
  inUtc(time, step === "day" ? { dateStyle: "medium" } : { dateStyle: "medium", timeStyle: "short" });
