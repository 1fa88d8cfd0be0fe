// A group's latest rollout, and the form for the next. One can be started only after its dry run has been shown.
import * as api from "../core/api.js";
import { plural } from "../core/format.js";
import { button, dialog, div, h2, h3, input, p } from "../core/html.js";
import { useLoad, useRequest } from "../core/load.js";
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { h } from "../lib/preact.js";
import { messages } from "../plan/reasons.js";
import { choice, field, localForm } from "../ui/forms.js";
import { icon } from "../ui/icon.js";
import { loaded, loading, notice, warnings } from "../ui/states.js";
import { rolloutNodes, rolloutProgress } from "./rollout.js";

/** The pause between two readings of an open rollout, in milliseconds. */
const WATCHING = 2000;

const SELECTIONS = [
  { value: "OUTDATED", text: "Outdated nodes" },
  { value: "ALL", text: "All nodes" },
];

/**
 * What can be asked of a rollout in each state.
 * @type {Record<string, api.RolloutMove[]>}
 */
const MOVES = {
  RUNNING: ["pause", "cancellation"],
  PAUSED: ["resume", "cancellation"],
  STOPPED: ["resume", "cancellation"],
};

const MOVE_TEXTS = { pause: "Pause", resume: "Resume", cancellation: "Cancel rollout" };

/** @param {{cluster: string, name: string, mayEdit: boolean, close: () => void}} props */
export function RolloutDialog({ cluster, name, mayEdit, close }) {
  const latest = useLoad(
    name,
    (signal) => api.latestRollout(cluster, name, signal),
    (data) => (data?.rollout && !data.rollout.endedAt ? WATCHING : undefined),
  );
  const box = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => box.current?.showModal(), []);
  return dialog(
    { ref: box, "aria-labelledby": "rollout-title", onClose: close },
    div(
      { class: "row spread" },
      h2({ id: "rollout-title" }, `Rollout of ${name}`),
      button(
        { type: "button", class: "quiet", "aria-label": "Close", onClick: () => box.current?.close() },
        icon("close"),
      ),
    ),
    loaded(latest, ({ rollout }) =>
      div(
        { class: "stack" },
        rollout && h(Latest, { key: rollout.id, rollout, mayEdit, reread: latest.reload }),
        !rollout && !mayEdit && p({ class: "muted" }, "This group has had no rollout."),
        mayEdit &&
          (!rollout || rollout.endedAt) &&
          h(Start, { key: `after ${rollout?.id}`, cluster, name, reread: latest.reload }),
      ),
    ),
  );
}

/** @param {{rollout: Api<"Rollout">, mayEdit: boolean, reread: () => void}} props */
function Latest({ rollout, mayEdit, reread }) {
  const request = useRequest();
  const moves = (mayEdit && MOVES[rollout.state]) || [];
  return div(
    { class: "stack" },
    rolloutProgress(rollout),
    request.error && notice("bad", request.error.message),
    moves.length > 0 &&
      div(
        { class: "row end" },
        moves.map((move) =>
          button(
            {
              key: move,
              type: "button",
              disabled: request.busy,
              onClick: () => request.run(api.moveRollout(rollout, move).finally(reread)),
            },
            MOVE_TEXTS[move],
          ),
        ),
      ),
  );
}

/** @param {{cluster: string, name: string, reread: () => void}} props */
function Start({ cluster, name, reread }) {
  const [texts, setTexts] = useState({ select: "OUTDATED", olderThan: "", maxSurge: "1" });
  const preview = /** @type {ReturnType<typeof useRequest<Api<"Rollout">>>} */ (useRequest());
  const starting = useRequest();

  /** @param {Partial<typeof texts>} changed */
  const change = (changed) => {
    setTexts({ ...texts, ...changed });
    preview.reset();
    starting.reset();
  };

  /** @param {boolean} dryRun */
  const send = (dryRun) =>
    api.startRollout(
      cluster,
      name,
      {
        select: texts.select,
        olderThan: texts.olderThan.trim() || undefined,
        maxSurge: texts.maxSurge === "" ? undefined : Number(texts.maxSurge),
      },
      { dryRun },
    );

  const error = starting.error ?? preview.error;
  const mayStart = Boolean(preview.data?.counts?.total) && !starting.busy;
  return localForm(
    { class: "stack", submit: () => preview.run(send(true)) },
    h3("New rollout"),
    choice("Nodes to replace", SELECTIONS, texts.select, (select) => change({ select })),
    div(
      { class: "fields" },
      field(
        "Older than",
        input({
          name: "olderThan",
          placeholder: "Any age, or such as 30d",
          value: texts.olderThan,
          onInput: (event) => change({ olderThan: event.currentTarget.value }),
        }),
      ),
      field(
        "Nodes at a time",
        input({
          name: "maxSurge",
          type: "number",
          min: 1,
          value: texts.maxSurge,
          onInput: (event) => change({ maxSurge: event.currentTarget.value }),
        }),
      ),
    ),
    preview.busy && loading("Making a dry run…"),
    preview.data
      ? outcome(preview.data)
      : p({ class: "muted" }, "Preview shows which nodes would be replaced, and stores nothing."),
    error && notice("bad", error.message),
    div(
      { class: "row end" },
      button({ type: "submit", class: mayStart ? "" : "primary" }, "Preview"),
      button(
        {
          type: "button",
          class: mayStart ? "primary" : "",
          disabled: !mayStart,
          onClick: () => starting.run(send(false).then(reread)),
        },
        "Start rollout",
      ),
    ),
  );
}

/** @param {Api<"Rollout">} dryRun */
function outcome({ counts, nodes = [], reasons, warnings: assumed = [] }) {
  const blocked = counts?.blocked ?? 0;
  return div(
    { class: "outcome stack", role: "status" },
    warnings(assumed),
    h3(
      nodes.length === 0
        ? "No node would be replaced"
        : `${plural(nodes.length - blocked, "node")} would be replaced, in this order`,
    ),
    blocked > 0 && p({ class: "muted" }, `${plural(blocked, "more node")} would be passed over while blocked.`),
    messages(reasons),
    rolloutNodes(nodes),
  );
}
