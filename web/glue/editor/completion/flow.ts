/** The structure of a line that has its maps between braces, such as `- {kind: Service, jsonPointers: [/spec]}`. */
import type { Mapping, Row } from "./outline.ts";

/** A string, which may lack its end; a key with its colon; a bracket or a comma; or plain text. */
const TOKEN =
  /(?<key>["']?[\w*][\w*./-]*["']? *:(?: +|(?=[[{"'])))|"(?:[^"\\]|\\.)*"?|'[^']*'?|[[\]{},]| +|[^[\]{},]+/gy;

/** Where the cursor is in such a line. */
export interface FlowPosition {
  /** The innermost map around it, with the keys on both sides of the cursor. */
  mapping: Mapping;
  /** The key whose value it is in. None, while it is at a key. */
  key: string | undefined;
  /** Whether that value is a list. */
  inList: boolean;
  /** What stands before it of the key or the scalar. */
  typed: string;
}

/** A pair of brackets that is still open. */
type Open = { mapping: Mapping; current: Row | undefined } | "list";

/**
 * Reads the value of a row, with the cursor so many characters into it.
 * `outer` says what holds that value, and whether it is an item of a list.
 */
export function flowPosition(value: string, cursor: number, outer: Omit<Mapping, "rows">): FlowPosition | undefined {
  const open: Open[] = [];
  const innermostMap = () => open.findLast((brackets) => brackets !== "list");
  const read = (text: string): string => {
    let scalar = "";
    for (const { 0: token, groups } of text.matchAll(TOKEN)) {
      const map = innermostMap();
      const isInMap = map !== undefined && map === open.at(-1);
      scalar = "";
      if (token === "{") {
        const holder = map ? map.current : outer.holder;
        const isListItem = open.length === 0 ? outer.isListItem : !isInMap;
        open.push({ mapping: { rows: [], isListItem, holder }, current: undefined });
      } else if (token === "[") {
        open.push("list");
      } else if (token === "}" || token === "]") {
        open.pop();
      } else if (isInMap && token === ",") {
        map.current = undefined;
      } else if (isInMap && groups?.key !== undefined) {
        map.current = { number: 0, indent: 0, column: 0, key: token.replaceAll(/["': ]/g, ""), value: "" };
        map.mapping.rows.push(map.current);
      } else if (token !== "," && token.trim() !== "") {
        scalar = token;
        if (isInMap && map.current) map.current.value = token;
      }
    }
    return scalar;
  };
  const typed = read(value.slice(0, cursor));
  const map = innermostMap();
  if (!map) return undefined;
  const position = { mapping: map.mapping, key: map.current?.key, inList: open.at(-1) === "list", typed };
  // The keys further on count too. The rest of the scalar at the cursor is passed over.
  read(value.slice(cursor).replace(/^[^[\]{},]*/, ""));
  return position;
}
