// How each state looks. Every colour comes with a shape and a word, and a state that is unknown here is plain.
import { number, words } from "../core/format.js";
import { span } from "../core/html.js";
import { icon } from "./icon.js";

/** @typedef {"good" | "warn" | "bad" | "info" | "busy" | "plain"} Tone */
/** @typedef {{tone: Tone, icon: import("./icon.js").IconName}} Look */

/** @type {Record<string, Look>} */
const LOOKS = {
  NEEDED: { tone: "info", icon: "check" },
  BLOCKED: { tone: "warn", icon: "lock" },
  UNNEEDED: { tone: "good", icon: "clock" },
  DRAINING: { tone: "busy", icon: "down" },
  STARTING: { tone: "plain", icon: "up" },
  UNMANAGED: { tone: "plain", icon: "dash" },

  HEALTHY: { tone: "good", icon: "check" },
  DEGRADED: { tone: "warn", icon: "alert" },
  ADVISORY: { tone: "plain", icon: "alert" },
  STALE: { tone: "bad", icon: "clock" },

  ACTIVE: { tone: "info", icon: "bolt" },
  OBSERVE: { tone: "plain", icon: "eye" },

  GROW: { tone: "info", icon: "up" },
  DRAIN: { tone: "busy", icon: "down" },
  INTERRUPTION: { tone: "warn", icon: "alert" },
  EXTERNAL_RESIZE: { tone: "plain", icon: "eye" },

  RUNNING: { tone: "info", icon: "clock" },
  SUCCEEDED: { tone: "good", icon: "check" },
  FAILED: { tone: "bad", icon: "alert" },
  CANCELLED: { tone: "plain", icon: "close" },

  PAUSED: { tone: "warn", icon: "dash" },
  STOPPED: { tone: "bad", icon: "alert" },
  CANCELLING: { tone: "busy", icon: "close" },
  INCOMPLETE: { tone: "warn", icon: "alert" },
  WAITING: { tone: "plain", icon: "clock" },
  PROVISIONING: { tone: "info", icon: "up" },
  DELETING: { tone: "busy", icon: "down" },
  REPLACED: { tone: "good", icon: "check" },
  SKIPPED: { tone: "plain", icon: "dash" },

  CURRENT: { tone: "good", icon: "check" },
  OUTDATED: { tone: "warn", icon: "clock" },
};

/** @type {(code: string) => Look} */
export const look = (code) => LOOKS[code] ?? { tone: "plain", icon: "dot" };

/**
 * @param {string} code a verdict, health, mode, action or state
 * @param {string} text
 */
export function badge(code, text = words(code)) {
  return span({ class: `badge ${look(code).tone}` }, icon(look(code).icon), text);
}

/** @param {string[]} harms */
export function harmBadges(harms) {
  /** @param {string} harm */
  const tone = (harm) => (/LOSS|DOWNTIME/.test(harm) ? "bad" : "warn");
  return harms.map((harm) => span({ class: `badge ${tone(harm)}` }, icon("alert"), words(harm)));
}

/** @param {{verdict: string}[]} nodes */
export function verdictCounts(nodes) {
  return [...Map.groupBy(nodes, ({ verdict }) => verdict)].map(([verdict, some]) =>
    badge(verdict, `${number(some.length)} ${words(verdict).toLowerCase()}`),
  );
}

/** @param {Record<string, string>} labels */
export function labelList(labels) {
  return span(
    { class: "labels" },
    Object.entries(labels).map(([name, value]) => span({ class: "label" }, `${name}=${value}`)),
  );
}
