import { ClusterPage } from "../cluster/page.js";
import * as api from "../core/api.js";
import { a, button, div, main } from "../core/html.js";
import { useLoad } from "../core/load.js";
import { href, route } from "../core/route.js";
import { session } from "../core/session.js";
import { CostsPage } from "../costs/page.js";
import { FleetPage } from "../fleet/page.js";
import { DecisionPage } from "../history/decision.js";
import { HistoryPage } from "../history/page.js";
import { useEffect, useRef } from "../lib/hooks.js";
import { h } from "../lib/preact.js";
import { empty, loaded } from "../ui/states.js";
import { WhatIfPage } from "../what-if/page.js";
import { SignIn } from "./sign-in.js";
import { TopBar } from "./top-bar.js";

export function App() {
  const { token, endedBecause } = session.use();
  return token ? h(SignedIn, { token }) : h(SignIn, { endedBecause });
}

/** @param {{token: string}} props */
function SignedIn({ token }) {
  const caller = useLoad(token, (signal) => api.caller(token, signal));
  const { path, query } = route.use();
  const content = useRef(/** @type {HTMLElement | null} */ (null));
  const page = href(path);

  const previous = useRef(page);
  useEffect(() => {
    // As after a page load, reading and tabbing begin at the top.
    if (previous.current !== page) {
      previous.current = page;
      content.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }, [page]);

  return div(
    button({ type: "button", class: "skip", onClick: () => content.current?.focus() }, "Skip to the content"),
    h(TopBar, { section: path[0], caller: caller.data }),
    main(
      { key: page, ref: content, tabIndex: -1 },
      loaded(caller, ({ role }) => pageAt(path, query, role === "OPERATOR" || role === "ADMIN")),
    ),
  );
}

/**
 * @param {string[]} path
 * @param {Record<string, string>} query
 * @param {boolean} mayEdit
 */
function pageAt([section, name, tab], query, mayEdit) {
  if (section === undefined) {
    return h(FleetPage, { query });
  }
  if (section === "clusters" && name) {
    return h(ClusterPage, { name, tab, query, mayEdit });
  }
  if (section === "costs") {
    return h(CostsPage, { query });
  }
  if (section === "history") {
    return name ? h(DecisionPage, { id: name, query }) : h(HistoryPage, { query });
  }
  if (section === "what-if") {
    return h(WhatIfPage, { query });
  }
  return empty("There is no such page", a({ href: href([]) }, "Go to the fleet"));
}
