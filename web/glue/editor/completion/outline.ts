/**
 * The structure around a line of YAML, from indentation alone. So it holds in a half-typed document, and inside
 * argocd-cm's block scalars, which look like any other nested map.
 */
import type { Text } from "@codemirror/state";

/** How far up or down a line's neighbours are looked for. */
const MAX_LINES = 2000;
/** How much of a line is read. */
export const MAX_LINE_LENGTH = 1000;

/** The indentation, a dash, and a key with its colon. */
const LEAD = /^( *)(- +)?(?:["']?([\w*][\w*./-]*)["']? *:(?: +|$))?/;

/** A line that is neither blank nor a comment. */
export interface Row {
  number: number;
  /** Where its first character stands. */
  indent: number;
  /** Where it goes on after its dash. Without a dash that is `indent`. */
  column: number;
  key: string | undefined;
  /** What follows the dash and the key. */
  value: string;
}

export function readRow(text: string, number: number): Row {
  const [lead = "", spaces = "", dash = "", key] = LEAD.exec(text) ?? [];
  return { number, indent: spaces.length, column: spaces.length + dash.length, key, value: text.slice(lead.length) };
}

export function isItem(row: Row): boolean {
  return row.column > row.indent;
}

/** The rows above (-1) or below (1) one, as far as its document goes. */
export function* rowsFrom(doc: Text, start: Row, direction: -1 | 1): Generator<Row> {
  for (let distance = 1; distance <= MAX_LINES; distance++) {
    const number = start.number + direction * distance;
    if (number < 1 || number > doc.lines) return;
    const text = doc.line(number).text.slice(0, MAX_LINE_LENGTH);
    if (text.startsWith("---")) return;
    if (!/^\s*(#|$)/.test(text)) yield readRow(text, number);
  }
}

/** A map, by the rows that its keys are on. */
export interface Mapping {
  rows: Row[];
  isListItem: boolean;
  /** The row whose key holds it, or holds the list that it is in. */
  holder: Row | undefined;
}

/** The map that a row's key belongs to. */
export function mappingAt(doc: Text, row: Row): Mapping {
  const rows = [row];
  let first = row;
  for (const above of rowsFrom(doc, row, -1)) {
    if (isItem(first) || above.column < row.column) break;
    if (above.column === row.column) {
      first = above;
      rows.unshift(above);
    }
  }
  for (const below of rowsFrom(doc, row, 1)) {
    if (below.indent < row.column) break;
    if (below.column === row.column) rows.push(below);
  }
  return { rows, isListItem: isItem(first), holder: holderOf(doc, first) };
}

/** The row that holds this one. A list may stand as far left as its key. */
export function holderOf(doc: Text, row: Row): Row | undefined {
  const furthest = isItem(row) ? row.indent : row.indent - 1;
  for (const above of rowsFrom(doc, row, -1)) {
    if (above.column <= furthest) return above;
  }
  return undefined;
}

/** A key's value in a map, without its quotes and its comment. */
export function valueIn({ rows }: Mapping, key: string): string | undefined {
  const value = rows.find((row) => row.key === key)?.value;
  return value
    ?.replace(/(^| )#.*/, "")
    .trim()
    .replace(/^["']|["']$/g, "");
}
