import { duration, money, percent, words } from "../core/format.js";
import { a, aside, div, h3, p, span } from "../core/html.js";
import { href } from "../core/route.js";
import { useEffect, useRef } from "../lib/hooks.js";
import { nodePrice } from "../ui/amount.js";
import { badge } from "../ui/badges.js";
import { priceNote } from "../ui/price.js";
import { empty } from "../ui/states.js";
import { relative } from "../ui/time.js";
import { reasonList } from "./reasons.js";

/** @type {Record<string, string>} */
const DRIFT_TEXTS = { CURRENT: "Current", OUTDATED: "Outdated", UNKNOWN: "Drift unknown" };

/** @param {{name?: string, node?: Api<"NodeVerdict"> & Pick<Api<"Node">, "blockedCost">, liveIn?: string}} props */
export function NodeDetail({ name, node, liveIn }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    // In a narrow window it is beneath the map.
    if (name) {
      box.current?.scrollIntoView({ block: "nearest" });
    }
  }, [name]);
  const history =
    liveIn && name && a({ href: href(["history"], { cluster: liveIn, node: name }) }, "This node's history");
  const absent = name
    ? empty(`There is no node ${name} here`, history)
    : empty("Choose a node to see why it stays or goes", "Each is filled to the share of it that pods request.");
  return aside(
    { ref: box, class: "node-detail", "aria-label": "The chosen node" },
    node
      ? div(
          { key: node.name, class: "stack" },
          div(
            div({ class: "row spread", "aria-live": "polite" }, h3(node.name), badge(node.verdict)),
            p(
              { class: "muted" },
              `${percent(node.utilization)} requested`,
              node.nodeGroup && ` · group ${node.nodeGroup}`,
              liveIn && node.earliestRemovalAt && span(" · may go ", relative(node.earliestRemovalAt)),
            ),
            node.blockedCost &&
              p(
                { class: "muted" },
                `It has cost ${money(node.blockedCost.cost, node.blockedCost)}`,
                ` in the ${duration(node.blockedCost.hours * 3_600_000)} that it was blocked.`,
              ),
            node.price && p({ class: "muted" }, nodePrice(node.price), " an hour · ", priceNote(node.price)),
          ),
          node.interruption && notice(node.interruption, Boolean(liveIn)),
          node.drift &&
            div(
              { class: "drift" },
              badge(node.drift.state, DRIFT_TEXTS[node.drift.state]),
              node.drift.why && p({ class: "muted small" }, node.drift.why),
            ),
          reasonList(node.reasons, { live: Boolean(liveIn) }),
          history,
        )
      : absent,
  );
}

/**
 * @param {Api<"InterruptionNotice">} interruption
 * @param {boolean} live
 */
function notice({ kind, goesAt }, live) {
  return p({ class: "row" }, badge("INTERRUPTION", words(kind)), live && goesAt && span("goes ", relative(goesAt)));
}
