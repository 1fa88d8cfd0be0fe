import { money, number } from "../core/format.js";
import { div, h3, li, p, span, ul } from "../core/html.js";
import { harmBadges } from "../ui/badges.js";
import { paged } from "../ui/pages.js";
import { snippet } from "../ui/snippet.js";
import { empty } from "../ui/states.js";

const MOST_NAMES = 12;

/**
 * @param {Api<"Recommendation">[]} recommendations
 * @param {Api<"Reason"> | undefined} inconclusive
 */
export function recommendationList(recommendations, inconclusive) {
  if (inconclusive) {
    return empty("No change could be looked for", inconclusive.message);
  }
  if (recommendations.length === 0) {
    return empty(
      "No change was found that frees a node",
      "Nodes that go anyway are not counted. Each node's reasons say what keeps it.",
    );
  }
  return [
    recommendations.length > 1 &&
      p(
        { class: "muted" },
        "These compete for the same room, so their savings do not add up. Carry one out and ask again.",
      ),
    paged(recommendations, 5, (shown) => ul({ class: "items" }, shown.map(item))),
  ];
}

/** @param {Api<"Recommendation">} recommendation */
function item({ summary, savings, changes, harms, nodes, commands, manifest, policyPatch }) {
  const others = nodes.length > MOST_NAMES ? ` and ${number(nodes.length - MOST_NAMES)} more` : "";
  return li(
    { class: "recommendation" },
    div(div({ class: "figure" }, money(savings.monthly, savings)), span({ class: "muted" }, "a month")),
    div(
      { class: "stack" },
      div(h3(summary), p({ class: "muted" }, `Frees ${nodes.slice(0, MOST_NAMES).join(", ")}${others}.`)),
      harms.length > 0 && div({ class: "row" }, harmBadges(harms)),
      paged(changes, 10, (shown) =>
        ul(
          { class: "bullets" },
          shown.map((change) => li(change.summary)),
        ),
      ),
      snippet("Body for a PATCH of the cluster", policyPatch),
      snippet("Commands", commands.join("\n")),
      snippet("Manifest for kubectl apply", manifest),
    ),
  );
}
