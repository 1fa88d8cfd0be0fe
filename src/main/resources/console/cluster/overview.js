import * as api from "../core/api.js";
import { LIVE, useLoad } from "../core/load.js";
import { setQuery } from "../core/route.js";
import { h } from "../lib/preact.js";
import { nodeMap } from "../plan/node-map.js";
import { pendingPodsPanel } from "../plan/pending-pods.js";
import { panel } from "../ui/layout.js";
import { loaded } from "../ui/states.js";
import { age } from "../ui/time.js";
import { BoundsEditor } from "./bounds-editor.js";
import { Charts } from "./charts.js";
import { groupTable } from "./groups.js";
import { operationList } from "./operations.js";
import { RolloutDialog } from "./rollout-dialog.js";

/** @param {{name: string, lastPlannedAt?: string, query: Record<string, string>, mayEdit: boolean}} props */
export function Overview({ name, lastPlannedAt, query, mayEdit }) {
  const groups = useLive(name, api.nodeGroups);
  const nodes = useLive(name, api.nodes);
  const pending = useLive(name, api.pendingPods);
  const operations = useLive(name, api.runningOperations);
  const close = () => {
    setQuery({ edit: "", rollout: "" });
    groups.reload();
  };
  return [
    lastPlannedAt && h(Charts, { cluster: name, until: Date.parse(lastPlannedAt), range: query.range }),
    panel(
      { title: "Node groups" },
      loaded(groups, ({ items }) => groupTable(items, mayEdit)),
    ),
    panel(
      { title: "Nodes", aside: age("Seen", nodes.data?.observedAt) },
      loaded(nodes, ({ items }) => nodeMap(items, query, { liveIn: name })),
    ),
    // These two come and go, so they are last, where they move nothing from under the pointer.
    panel(
      { title: "Under way" },
      loaded(operations, ({ items }) => operationList(items)),
    ),
    loaded(pending, ({ items }) => pendingPodsPanel(items, { live: true })),
    mayEdit && query.edit && h(BoundsEditor, { cluster: name, name: query.edit, close }),
    query.rollout && h(RolloutDialog, { cluster: name, name: query.rollout, mayEdit, close }),
  ];
}

/**
 * A list of several pages is read less often, so that the rate of requests stays the same.
 * @template {Page<unknown>} P
 * @param {string} cluster
 * @param {(cluster: string, signal: AbortSignal) => Promise<P>} read
 */
function useLive(cluster, read) {
  return useLoad(
    cluster,
    (signal) => read(cluster, signal),
    (page) => LIVE * Math.ceil((page?.items.length || 1) / 1000),
  );
}
