import * as api from "../core/api.js";
import { button, details, div, summary, textarea } from "../core/html.js";
import { useRequest } from "../core/load.js";
import { useRef, useState } from "../lib/hooks.js";
import { h } from "../lib/preact.js";
import { field, localForm } from "../ui/forms.js";
import { PageHead, panel } from "../ui/layout.js";
import { snippet } from "../ui/snippet.js";
import { loading, notice } from "../ui/states.js";
import { DropZone } from "./drop-zone.js";
import { report } from "./report.js";

const DUMP =
  "kubectl get nodes,pods,pdb,deploy,svc,ds,rs,rc,sts,jobs,ns,pvc,pv,sc,csinodes,csidrivers,csistoragecapacities -A -o json > dump.json";

/** @param {{query: Record<string, string>}} props */
export function WhatIfPage({ query }) {
  const simulation = /** @type {ReturnType<typeof useRequest<Api<"Simulation">>>} */ (useRequest());
  const [files, setFiles] = useState(/** @type {File[]} */ ([]));
  const vouched = useRef(false);
  const supposed = useRef({ nodeGroups: "", policy: "" });

  /** @param {File[]} dump */
  function simulate(dump, allPods = dump === files && vouched.current) {
    vouched.current = allPods;
    const form = new FormData();
    form.append("allPods", String(allPods));
    for (const [name, text] of Object.entries(supposed.current).filter(([, value]) => value.trim())) {
      form.append(name, text);
    }
    for (const file of dump) {
      form.append("dump", file);
    }
    setFiles(dump);
    simulation.run(api.simulateDump(form));
  }

  /** @type {(title: string, name: keyof typeof supposed.current, placeholder: string) => Children} */
  const part = (title, name, placeholder) =>
    field(
      title,
      textarea({
        name,
        placeholder,
        rows: 3,
        spellcheck: false,
        onInput(event) {
          supposed.current[name] = event.currentTarget.value;
        },
      }),
    );

  return [
    h(PageHead, {
      title: "What if",
      note: "See what Plimsoll would do to any cluster. It needs no access, and nothing is stored.",
    }),
    panel(
      { title: "A dump of the cluster" },
      !simulation.data && snippet("Make one with", DUMP),
      h(DropZone, { files, take: simulate }),
      details(
        summary("Suppose other bounds, prices or another policy"),
        localForm(
          { class: "stack", submit: () => simulate(files) },
          div(
            { class: "fields" },
            part("Node groups, in YAML or JSON", "nodeGroups", "- {name: general, minSize: 3, hourlyPrice: 0.19}"),
            part("Policy, in YAML or JSON", "policy", "scaleDown:\n  utilizationThreshold: 0.5"),
          ),
          div(button({ type: "submit", disabled: files.length === 0 }, "Simulate again")),
        ),
      ),
    ),
    simulation.busy && loading("Uploading and planning…"),
    simulation.error && notice("bad", simulation.error.message),
    simulation.data && report(simulation.data, query, () => simulate(files, true)),
  ];
}
