// Money for which the API names no currency, because it is always the installation's own.
import * as api from "../core/api.js";
import { hourlyPrice, money } from "../core/format.js";
import { store } from "../core/store.js";
import { useEffect } from "../lib/hooks.js";
import { h } from "../lib/preact.js";

const currency = store("");
let asked = false;

/** @param {{format: (currency: string) => string}} props `format` is given an empty code until the currency is known */
function InCurrency({ format }) {
  const code = currency.use();
  useEffect(() => {
    if (!asked) {
      asked = true;
      api.currency().then(currency.set, () => {
        asked = false;
      });
    }
  }, []);
  return format(code);
}

/** @type {(value: number, estimated: boolean) => Children} */
export const amount = (value, estimated) =>
  h(InCurrency, { format: (code) => (code ? money(value, { currency: code, estimated }) : value.toLocaleString()) });

/** @param {Api<"NodePrice">} price */
export const nodePrice = (price) => h(InCurrency, { format: (code) => hourlyPrice(price, code) });
