import { words } from "../core/format.js";
import { relative } from "./time.js";

/** @type {Record<string, string>} */
const SOURCES = { USER: "Set on the group", PRICE_LIST: "The account's list", CLOUD: "The cloud's" };

/**
 * Says where a price is from, and how old it is.
 * @param {Api<"NodePrice">} price
 */
export const priceNote = ({ source, fetchedAt }) => [
  SOURCES[source] ?? words(source),
  fetchedAt && [", fetched ", relative(fetchedAt)],
];
