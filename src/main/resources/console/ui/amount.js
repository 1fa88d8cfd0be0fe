// Money for which the API names no currency, because it is always the installation's own.
import * as api from "../core/api.js";
import { money } from "../core/format.js";
import { store } from "../core/store.js";
import { useEffect } from "../lib/hooks.js";
import { h } from "../lib/preact.js";

const currency = store("");
let asked = false;

/** @param {{value: number, estimated: boolean}} props */
function Amount({ value, estimated }) {
  const code = currency.use();
  useEffect(() => {
    if (!asked) {
      asked = true;
      api.currency().then(currency.set, () => {
        asked = false;
      });
    }
  }, []);
  return code ? money(value, { currency: code, estimated }) : value.toLocaleString();
}

/** @type {(value: number, estimated: boolean) => Children} */
export const amount = (value, estimated) => h(Amount, { value, estimated });
