// Decisions above a chart, each a link. The keyboard reaches the same ones through the history.
import { dateTime } from "../core/format.js";
import { a, div, span } from "../core/html.js";
import { href } from "../core/route.js";
import { target, verb } from "../plan/actions.js";
import { look } from "../ui/badges.js";
import { icon } from "../ui/icon.js";

/** Marks of a kind that are closer than this share of the width become one. */
const CLOSE = 1 / 24;

/**
 * @param {import("./past.js").Mark[]} marks newest first
 * @param {number} from
 * @param {number} to
 */
export function markRow(marks, from, to) {
  /** @param {number} at */
  const place = (at) => Math.min(1, (at - from) / (to - from));
  const neighbours = Map.groupBy(
    marks.filter(({ at }) => at >= from),
    ({ at, action }) => `${action.type} ${Math.floor(place(at) / CLOSE)}`,
  );
  return div(
    { class: "marks" },
    [...neighbours.values()].map(([mark, ...earlier]) => {
      if (!mark) {
        return null;
      }
      const { at, id, action } = mark;
      const title = `${verb(action)} ${target(action)}, ${dateTime(at)}${earlier.length > 0 ? `, and ${earlier.length} more` : ""}`;
      return a(
        {
          class: `mark ${look(action.type).tone}${action.observedOnly ? " observed" : ""}`,
          style: { left: `${place(at) * 100}%` },
          href: href(["history", id]),
          tabIndex: -1,
          title,
          "aria-label": title,
        },
        icon(look(action.type).icon),
      );
    }),
  );
}

export function markLegend() {
  /** @type {(type: string, text: string, kind?: string) => Children} */
  const entry = (type, text, kind = "") =>
    span({ class: "legend" }, span({ class: `mark ${look(type).tone} ${kind}` }, icon(look(type).icon)), text);
  return div(
    { class: "row" },
    entry("GROW", "Grow"),
    entry("DRAIN", "Drain"),
    entry("INTERRUPTION", "Interruption", "observed"),
    entry("GROW", "Only observed", "observed"),
    entry("EXTERNAL_RESIZE", "Resized by others", "observed"),
  );
}
