// Reads what the charts show.
import * as api from "../core/api.js";

const SAMPLES = 360;
const MARKED = ["GROW", "DRAIN", "INTERRUPTION", "EXTERNAL_RESIZE"];

/**
 * @typedef {{at: number, id: string, action: Api<"Action">}} Mark
 * @typedef {{since: number, points: Api<"TimelinePoint">[], step?: number, marks: Mark[], moreMarks: boolean}} Past
 */

/**
 * @param {string} cluster
 * @param {number} length in milliseconds, up to now
 * @param {AbortSignal} signal
 * @returns {Promise<Past>}
 */
export async function readPast(cluster, length, signal) {
  const start = Date.now() - length;
  const since = new Date(start).toISOString();

  /** Samples hide a short peak, so they are only for a span with more changes than a page holds. */
  async function figures() {
    const changes = await api.timeline(cluster, { since, limit: 1000 }, signal);
    if (!changes.nextCursor) {
      return { points: changes.items };
    }
    const seconds = Math.ceil(length / SAMPLES / 1000);
    const samples = await api.timeline(cluster, { since, step: `${seconds}s`, limit: 1000 }, signal);
    return { points: samples.items, step: seconds * 1000 };
  }

  /** @param {string} type */
  async function marked(type) {
    const { items, nextCursor } = await api.decisions({ cluster, since, action: type, limit: 100 }, signal);
    const marks = items.flatMap(({ at, id, actions }) =>
      actions.filter((action) => action.type === type).map((action) => ({ at: Date.parse(at), id, action })),
    );
    return { marks, more: Boolean(nextCursor) };
  }

  const [timeline, ...kinds] = await Promise.all([figures(), ...MARKED.map(marked)]);
  return {
    since: start,
    ...timeline,
    marks: kinds.flatMap(({ marks }) => marks),
    moreMarks: kinds.some(({ more }) => more),
  };
}
