// Every call that the console makes.
import { allPages, json, send } from "./http.js";

/** @type {(token: string, signal?: AbortSignal) => Promise<Api<"Caller">>} */
export const caller = (token, signal) => json(["caller"], { token, signal });

/** @type {(signal: AbortSignal) => Promise<Api<"Fleet">>} */
export const fleet = (signal) => allPages(["fleet"], { signal });

/** @type {(query: Query, signal?: AbortSignal) => Promise<Api<"CostReport">>} */
export const costs = (query, signal) => json(["costs"], { query, signal });

/** A report on an empty period is the cheapest answer that names the currency. */
export async function currency() {
  const never = new Date(0).toISOString();
  return (await costs({ since: never, until: never })).currency;
}

/** @type {(query: Query) => Promise<Blob>} */
export const costsAsCsv = async (query) => (await send(["costs"], { query: { ...query, format: "csv" } })).blob();

/** @type {(name: string, signal: AbortSignal) => Promise<Api<"Cluster">>} */
export const cluster = (name, signal) => json(["clusters", name], { signal });

/** @type {(cluster: string, signal: AbortSignal) => Promise<Page<Api<"NodeGroup">>>} */
export const nodeGroups = (cluster, signal) => allPages(["clusters", cluster, "node-groups"], { signal });

/** @type {(cluster: string, signal: AbortSignal) => Promise<Api<"NodePage">>} */
export const nodes = (cluster, signal) => allPages(["clusters", cluster, "nodes"], { signal });

/** @type {(cluster: string, signal: AbortSignal) => Promise<Page<Api<"PendingPods">>>} */
export const pendingPods = (cluster, signal) => allPages(["clusters", cluster, "pending-pods"], { signal });

/** @type {(cluster: string, without: string, signal: AbortSignal) => Promise<Api<"RecommendationList">>} */
export const recommendations = (cluster, without, signal) =>
  json(["clusters", cluster, "recommendations"], { query: { without }, signal });

/** @type {(cluster: string, query: Query, signal: AbortSignal) => Promise<Page<Api<"TimelinePoint">>>} */
export const timeline = (cluster, query, signal) => json(["clusters", cluster, "timeline"], { query, signal });

/** @type {(cluster: string, signal: AbortSignal) => Promise<Page<Api<"Operation">>>} */
export const runningOperations = (cluster, signal) =>
  allPages(["operations"], { query: { cluster, state: "RUNNING" }, signal });

/** @type {(id: string, signal: AbortSignal) => Promise<Api<"Operation">>} */
export const operation = (id, signal) => json(["operations", id], { signal });

/** @type {(query: Query, signal: AbortSignal) => Promise<Page<Api<"Decision">>>} */
export const decisions = (query, signal) => json(["decisions"], { query, signal });

/** @type {(id: string, signal: AbortSignal) => Promise<Api<"Decision">>} */
export const decision = (id, signal) => json(["decisions", id], { signal });

/**
 * @param {string} id
 * @param {string} policy YAML or JSON; blank for the policy of the time
 * @returns {Promise<Api<"Replay">>}
 */
export function replay(id, policy) {
  const other = {
    method: "POST",
    headers: { "Content-Type": "application/yaml" },
    body: `policy:\n${policy.replace(/^/gm, "  ")}`,
  };
  return json(["decisions", id, "replay"], policy.trim() ? other : {});
}

/** @type {(form: FormData) => Promise<Api<"Simulation">>} */
export const simulateDump = (form) => json(["simulations"], { method: "POST", body: form });

/** @typedef {{cluster: string, name: string, etag: string, group: Api<"NodeGroup">}} GroupVersion */

/** @type {(cluster: string, name: string, signal: AbortSignal) => Promise<GroupVersion>} */
export async function nodeGroup(cluster, name, signal) {
  const response = await send(["clusters", cluster, "node-groups", name], { signal });
  return { cluster, name, etag: response.headers.get("ETag") ?? "", group: await response.json() };
}

/**
 * It is refused if the group has changed since that version was read.
 * @param {GroupVersion} version
 * @param {{minSize: number | null, maxSize: number | null}} bounds null removes one
 * @param {{dryRun: boolean}} options
 * @returns {Promise<Api<"NodeGroup">>}
 */
export function setBounds({ cluster, name, etag }, bounds, { dryRun }) {
  return json(["clusters", cluster, "node-groups", name], {
    method: "PATCH",
    query: { dryRun: String(dryRun) },
    headers: { "Content-Type": "application/json", "If-Match": etag },
    body: JSON.stringify(bounds),
  });
}

/** @type {(cluster: string, group: string) => string[]} */
const rollouts = (cluster, group) => ["clusters", cluster, "node-groups", group, "rollouts"];

/** @type {(cluster: string, group: string, signal: AbortSignal) => Promise<{rollout?: Api<"Rollout">}>} */
export async function latestRollout(cluster, group, signal) {
  /** @type {Page<Api<"Rollout">>} */
  const {
    items: [latest],
  } = await json(rollouts(cluster, group), { query: { limit: 1 }, signal });
  return { rollout: latest && (await json([...rollouts(cluster, group), latest.id], { signal })) };
}

/** @type {(cluster: string, group: string, spec: object, options: {dryRun: boolean}) => Promise<Api<"Rollout">>} */
export const startRollout = (cluster, group, spec, { dryRun }) =>
  json(rollouts(cluster, group), {
    method: "POST",
    query: { dryRun: String(dryRun) },
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(spec),
  });

/** @typedef {"pause" | "resume" | "cancellation"} RolloutMove */

/** @type {(rollout: Api<"Rollout">, move: RolloutMove) => Promise<Api<"Rollout">>} */
export const moveRollout = ({ cluster, nodeGroup, id }, move) =>
  json([...rollouts(cluster, nodeGroup), id, move], { method: "POST" });
