import type { Text } from "@codemirror/state";

/** A stretch of the text as the engine names it: one-based, in UTF-16 units, with an exclusive end. */
export interface Place {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** The offsets of a place. One that reaches past a line or the text stops there. */
export function rangeOf(doc: Text, place: Place): { from: number; to: number } {
  const from = offsetOf(doc, place.line, place.column);
  return { from, to: Math.max(from, offsetOf(doc, place.endLine, place.endColumn)) };
}

function offsetOf(doc: Text, lineNumber: number, column: number): number {
  if (lineNumber > doc.lines) return doc.length;
  const line = doc.line(Math.max(lineNumber, 1));
  return Math.min(line.from + Math.max(column, 1) - 1, line.to);
}
