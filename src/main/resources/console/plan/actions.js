import { plural, words } from "../core/format.js";
import { div, li, span, ul } from "../core/html.js";
import { amount } from "../ui/amount.js";
import { badge } from "../ui/badges.js";
import { paged } from "../ui/pages.js";
import { messages } from "./reasons.js";

/**
 * What an action or operation of any type works on.
 * @param {Pick<Api<"Action">, "type" | "node" | "machine" | "nodeGroup" | "count" | "resize">} action
 */
export function target({ type, node, machine, nodeGroup, count, resize }) {
  if (resize) {
    return `${nodeGroup} from ${resize.fromSize} to ${plural(resize.toSize, "node")}`;
  }
  if (type === "GROW") {
    return `${nodeGroup} by ${plural(count, "node")}`;
  }
  const what = node ?? machine ?? (count > 0 && plural(count, "node"));
  return [what, nodeGroup].filter(Boolean).join(" in ");
}

/** @param {Api<"Action">} action */
export function verb({ type, observedOnly }) {
  if (type === "EXTERNAL_RESIZE") {
    return "Others resized";
  }
  if (type === "INTERRUPTION") {
    return "Interruption of";
  }
  return observedOnly ? `Would ${words(type).toLowerCase()}` : words(type);
}

/** @param {Api<"Action">} action */
export const actionLine = (action) =>
  div({ class: "row" }, badge(action.type, verb(action)), span({ class: "name" }, target(action)), costChange(action));

/**
 * What an action changed in the hourly bill. One that is only observed shows what it would change.
 * @param {Api<"Action">} action
 */
function costChange({ costChange: change, observedOnly }) {
  const hourly = change && (observedOnly ? change.plannedHourly : change.hourly);
  if (!change || !hourly) {
    return undefined;
  }
  return span(
    { class: "muted" },
    amount(Math.abs(hourly), change.estimated),
    ` an hour ${hourly < 0 ? "less" : "more"}`,
  );
}

/**
 * @param {Api<"Action">[]} actions
 * @param {(action: Api<"Action">) => Children} [more]
 */
export function actionList(actions, more) {
  return paged(actions, 10, (shown) =>
    ul(
      { class: "items" },
      shown.map((action) => li(actionLine(action), messages(action.reasons), more?.(action))),
    ),
  );
}
