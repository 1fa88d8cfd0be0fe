import { words } from "../core/format.js";
import { a, button, div, header, img, nav, span } from "../core/html.js";
import { href } from "../core/route.js";
import { signOut } from "../core/session.js";
import { switchTheme, theme } from "../core/theme.js";
import { icon } from "../ui/icon.js";

export const brand = () => span({ class: "brand" }, img({ src: "console/icon.svg", alt: "" }), "Plimsoll");

/** @param {{section?: string, caller?: Api<"Caller">}} props */
export function TopBar({ section, caller }) {
  const dark = theme.use() === "dark";
  const otherTheme = dark ? "Use the light theme" : "Use the dark theme";
  /** @type {(text: string, path: string[], current: boolean) => Children} */
  const link = (text, path, current) => a({ href: href(path), "aria-current": current && "page" }, text);
  return header(
    { class: "top-bar" },
    brand(),
    nav(
      { class: "tabs", "aria-label": "Main" },
      link("Fleet", [], section === undefined || section === "clusters"),
      link("Costs", ["costs"], section === "costs"),
      link("History", ["history"], section === "history"),
      link("What if", ["what-if"], section === "what-if"),
    ),
    div(
      { class: "row account" },
      caller && span({ class: "muted" }, [caller.name, words(caller.role), caller.scope].filter(Boolean).join(" · ")),
      button(
        { type: "button", class: "quiet", title: otherTheme, "aria-label": otherTheme, onClick: switchTheme },
        icon(dark ? "sun" : "moon"),
      ),
      button({ type: "button", class: "quiet", onClick: () => signOut() }, "Sign out"),
    ),
  );
}
