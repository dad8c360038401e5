/** Tells what is being typed at the cursor: a key of a rule, one of its values, or an item of one of its lists. */
import type { Text } from "@codemirror/state";

import { flowPosition } from "./flow.ts";
import { MAX_LINE_LENGTH, type Mapping, type Row } from "./outline.ts";
import { holderOf, isItem, mappingAt, readRow, rowsFrom, valueIn } from "./outline.ts";
import type { Selector } from "./vocabulary.ts";

export const LISTS = ["jsonPointers", "jqPathExpressions", "managedFieldsManagers"];
export const SELECTORS = ["group", "kind", "name", "namespace"];

const OVERRIDE_KEY = /^resource\.customizations\.(?:ignoreDifferences|ignoreResourceUpdates)\.(?:([^_]*)_)?(.+)$/;

/**
 * What a map is to Argo CD. An `entry` is one of an Application's `ignoreDifferences`. An `override` is a value of
 * argocd-cm, which has only the lists. A `fragment` is pasted alone, and may be either.
 */
export type MapKind = "entry" | "override" | "fragment" | "spec" | "argocd-cm";

/** The part of a YAML scalar that stands before the cursor. */
export interface Scalar {
  /** As it is written on the cursor's line, without the opening quote. */
  typed: string;
  /** Its lines above the cursor's. */
  above: string;
  quote: "" | "'" | '"';
  /** Whether it stands between `[` and `]`. */
  inFlow: boolean;
}

export type Situation =
  | { at: "key"; map: MapKind; typed: string; present: string[]; column: number; hasColon: boolean; inFlow: boolean }
  | { at: "value"; key: string; selector: Selector; scalar: Scalar };

export function situationAt(doc: Text, position: number): Situation | undefined {
  const line = doc.lineAt(position);
  const before = line.text.slice(0, position - line.from);
  if (before.length > MAX_LINE_LENGTH || /(^|\s)#/.test(before)) return undefined;
  const row = readRow(before, line.number);
  if (/^(\[ *)?\{/.test(row.value)) return inFlowMap(doc, row, line.text.slice(before.length, MAX_LINE_LENGTH));
  if (row.key !== undefined) return before.endsWith(":") ? undefined : afterKey(doc, row, row.key);
  return inList(doc, row) ?? alone(doc, row) ?? atKey(doc, row, line.text.slice(before.length));
}

function afterKey(doc: Text, row: Row, key: string): Situation | undefined {
  const selector = ruleSelector(doc, mappingAt(doc, row));
  if (!selector) return undefined;
  if (SELECTORS.includes(key)) return { at: "value", key, selector, scalar: scalar(row.value) };
  // In `[/a, "/b", /c`, what follows the finished items.
  const last = /^\[ *(?:(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^"',\] ][^,\]]*) *, *)*(["'].*|[^\]]*)$/.exec(row.value)?.[1];
  if (!LISTS.includes(key) || last === undefined) return undefined;
  return { at: "value", key, selector, scalar: { ...scalar(last), inFlow: true } };
}

/** Between the braces of a map that starts on this line. */
function inFlowMap(doc: Text, row: Row, after: string): Situation | undefined {
  const isValue = row.key !== undefined;
  const outer = { holder: isValue ? row : holderOf(doc, row), isListItem: !isValue && isItem(row) };
  const position = flowPosition(row.value + after, row.value.length, outer);
  if (!position) return undefined;
  const { mapping, key, inList, typed } = position;
  if (key === undefined) {
    const situation = keyIn(mapping, typed, after);
    return situation && { ...situation, column: row.column, inFlow: true };
  }
  const selector = ruleSelector(doc, mapping);
  if (!selector || !(inList ? LISTS : SELECTORS).includes(key)) return undefined;
  return { at: "value", key, selector, scalar: { ...scalar(typed), inFlow: true } };
}

/** An item of one of a rule's lists, which may go on over several lines. */
function inList(doc: Text, row: Row): Situation | undefined {
  const earlier: string[] = [];
  let item = row;
  for (const above of rowsFrom(doc, row, -1)) {
    if (isItem(item) || above.key !== undefined) break;
    item = above;
    earlier.unshift(above.value.replace(/^[|>][+-]? *$/, ""));
  }
  if (!isItem(item) || (item !== row && row.indent <= item.indent)) return undefined;
  const list = holderOf(doc, item);
  if (list?.key === undefined || !LISTS.includes(list.key)) return undefined;
  const selector = ruleSelector(doc, mappingAt(doc, list));
  if (!selector) return undefined;
  if (item === row) return { at: "value", key: list.key, selector, scalar: scalar(row.value) };
  const { quote, typed: above } = scalar(earlier.join(" ") + " ");
  return { at: "value", key: list.key, selector, scalar: { typed: row.value, above, quote, inFlow: false } };
}

/** A pointer or an expression with nothing around it. */
function alone(doc: Text, row: Row): Situation | undefined {
  if (!/^[/.]/.test(row.value) || holderOf(doc, row)) return undefined;
  const key = row.value.startsWith("/") ? "jsonPointers" : "jqPathExpressions";
  return { at: "value", key, selector: {}, scalar: scalar(row.value) };
}

function atKey(doc: Text, row: Row, after: string): Situation | undefined {
  const situation = keyIn(mappingAt(doc, row), row.value, after);
  return situation && { ...situation, column: row.column, inFlow: false };
}

function keyIn(mapping: Mapping, typed: string, after: string) {
  const map = kindOfMap(mapping);
  if (!map || !/^[\w./-]*$/.test(typed)) return undefined;
  const present = mapping.rows.flatMap(({ key }) => key ?? []);
  return { at: "key" as const, map, typed, present, hasColon: /^[\w./-]*:/.test(after) };
}

function scalar(written: string): Scalar {
  const quote = (["'", '"'] as const).find((mark) => written.startsWith(mark)) ?? "";
  return { typed: written.slice(quote.length), above: "", quote, inFlow: false };
}

function kindOfMap({ rows, isListItem, holder }: Mapping): MapKind | undefined {
  if (!holder) {
    if (rows.some(({ key }) => key === "apiVersion" || key === "metadata")) return undefined;
    return isListItem ? "entry" : "fragment";
  }
  const key = holder.key ?? "";
  if (key === "ignoreDifferences" && isListItem) return "entry";
  if (isListItem) return undefined;
  // The old `resource.customizations` has these two as block scalars under each kind.
  const isOldOverride = /^ignore(Differences|ResourceUpdates)$/.test(key) && holder.value.startsWith("|");
  if (isOldOverride || OVERRIDE_KEY.test(key)) return "override";
  if (key === "spec") return "spec";
  // `cm` is where Argo CD's Helm chart takes argocd-cm's keys.
  return key === "data" || key === "cm" ? "argocd-cm" : undefined;
}

/** Which resources a map's rules are for, or nothing if it holds no rules. */
function ruleSelector(doc: Text, mapping: Mapping): Selector | undefined {
  const map = kindOfMap(mapping);
  if (map === "entry" || map === "fragment")
    return { group: valueIn(mapping, "group"), kind: valueIn(mapping, "kind") };
  if (map !== "override" || !mapping.holder) return undefined;
  const oldKey = /^(?:(.*)\/)?(.+)$/.exec(holderOf(doc, mapping.holder)?.key ?? "");
  const [, group = "", kind] = OVERRIDE_KEY.exec(mapping.holder.key ?? "") ?? oldKey ?? [];
  return kind === "all" ? {} : { group, kind };
}
