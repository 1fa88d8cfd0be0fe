// A tile for each node, filled to its utilisation. The map is one tab stop, and the arrow keys move within it.
import { percent, plural, words } from "../core/format.js";
import { button, div, h3, span } from "../core/html.js";
import { setQuery } from "../core/route.js";
import { look } from "../ui/badges.js";
import { icon } from "../ui/icon.js";

const MOST_WITH_NAMES = 60;

/**
 * @param {Api<"NodeVerdict">[]} nodes
 * @param {string | undefined} chosen
 */
export function tiles(nodes, chosen) {
  const named = nodes.length <= MOST_WITH_NAMES;
  const tabStop = nodes.find(({ name }) => name === chosen) ?? nodes[0];

  /** @param {Api<"NodeVerdict">} node */
  function tile(node) {
    const { name, verdict, utilization } = node;
    const notes = [node.interruption && "interruption announced", node.drift?.state === "OUTDATED" && "outdated"];
    const description = [`${name}: ${words(verdict).toLowerCase()}`, `${percent(utilization)} requested`, ...notes]
      .filter(Boolean)
      .join(", ");
    return button(
      {
        key: name,
        type: "button",
        class: `tile ${look(verdict).tone}`,
        style: { "--level": percent(Math.min(utilization, 1)) },
        title: description,
        tabIndex: node === tabStop ? 0 : -1,
        "aria-label": description,
        "aria-pressed": name === chosen,
        onClick: () => setQuery({ node: name }),
      },
      icon(look(node.interruption ? "INTERRUPTION" : verdict).icon),
      named && [
        span({ class: "level" }, percent(utilization)),
        span({ class: "tile-name" }, span({ dir: "ltr" }, withoutDomain(name))),
      ],
    );
  }

  return div(
    { class: "stack", role: "group", "aria-label": "Nodes; the arrow keys move among them", onKeyDown: move },
    [...Map.groupBy(nodes, ({ nodeGroup }) => nodeGroup ?? "In no group")].map(([group, members]) =>
      div(
        { key: group },
        h3(group, span({ class: "count" }, plural(members.length, "node"))),
        div({ class: named ? "tiles named" : "tiles" }, members.map(tile)),
      ),
    ),
  );
}

/** @param {string} name which may also be an IP address */
const withoutDomain = (name) => name.replace(/\.[a-z].*/, "");

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function move(event) {
  const all = [...event.currentTarget.querySelectorAll("button")];
  const at = all.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  /** @param {HTMLElement} other */
  const inColumn = (other) => other.offsetLeft === all[at]?.offsetLeft;
  /** @type {Record<string, () => HTMLElement | undefined>} */
  const moves = {
    ArrowLeft: () => all[at - 1],
    ArrowRight: () => all[at + 1],
    ArrowUp: () => all.slice(0, at).findLast(inColumn),
    ArrowDown: () => all.slice(at + 1).find(inColumn),
    Home: () => all[0],
    End: () => all.at(-1),
  };
  const next = event.altKey || event.metaKey ? undefined : moves[event.key]?.();
  if (next) {
    event.preventDefault();
    next.focus();
  }
}
