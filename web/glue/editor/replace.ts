import type { Text } from "@codemirror/state";

/** The one stretch in which two texts differ. */
export function difference(before: Text, after: Text): { from: number; to: number; insert: Text } {
  const old = before.toString();
  const next = after.toString();
  const shorter = Math.min(old.length, next.length);
  let from = 0;
  while (from < shorter && old[from] === next[from]) from++;
  let tail = 0;
  while (tail < shorter - from && old[old.length - 1 - tail] === next[next.length - 1 - tail]) tail++;
  return { from, to: old.length - tail, insert: after.slice(from, next.length - tail) };
}
