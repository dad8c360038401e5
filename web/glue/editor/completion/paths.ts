/** What can come next in a JSON pointer or a jq path, going by the pasted resources. */
import { type Field, itemsOf, keysOf, namesOf, underKey, unique } from "./vocabulary.ts";

export interface Suggestion {
  label: string;
  /** What is written, where that is not the label. */
  text?: string;
  detail?: string;
}

export interface Suggestions {
  /** The end of the value, which the suggestions replace. */
  replaced: string;
  options: Suggestion[];
}

export function pointerSuggestions(roots: Field[], pointer: string): Suggestions {
  if (!pointer.startsWith("/")) {
    return { replaced: pointer, options: keysOf(roots).map((key) => ({ label: `/${escapeSegment(key)}` })) };
  }
  const segments = pointer.split("/").slice(1);
  const replaced = segments.pop() ?? "";
  let fields = roots;
  for (const segment of segments) {
    const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
    fields = [...underKey(fields, key), ...itemsOf(fields).filter(({ index }) => String(index) === segment)];
  }
  const keys = keysOf(fields).map((key) => ({ label: escapeSegment(key) }));
  const namesAt = new Map<number, string[]>();
  for (const item of itemsOf(fields)) namesAt.set(item.index, [...(namesAt.get(item.index) ?? []), ...namesOf([item])]);
  const positions = [...namesAt].map(([index, names]) => ({ label: String(index), detail: unique(names).join(", ") }));
  return { replaced, options: [...keys, ...positions] };
}

function escapeSegment(key: string): string {
  return key.replaceAll("~", "~0").replaceAll("/", "~1");
}

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
/** A step of a path, a name with its opening bracket, a string, a word, or any other character. */
const JQ_TOKEN = new RegExp(String.raw`\.?\[(?:${STRING}|\d*)\]|\.(?:\w+|${STRING})?|\w*\(|${STRING}|\w+|\S`, "g");
const BY_NAME = new RegExp(String.raw`^\s*\.name\s*==\s*(${STRING})\s*$`);
/** The functions whose argument works on each item of their input. */
const OVER_ITEMS = ["map(", "any(", "all("];

export function jqSuggestions(roots: Field[], expression: string): Suggestions {
  const nothing = { replaced: "", options: [] };
  const name = /\.name\s*[=!]=\s*"([^"]*)$/.exec(expression);
  if (name) {
    const names = namesOf(fieldsAfter(roots, expression.slice(0, name.index)));
    return {
      replaced: name[1] ?? "",
      options: names.map((label) => ({ label, text: JSON.stringify(label).slice(1) })),
    };
  }
  if (expression.endsWith("[")) {
    const fields = fieldsAfter(roots, expression.slice(0, -1));
    const keys = keysOf(fields).map((key) => ({ label: `[${JSON.stringify(key)}]` }));
    return { replaced: "[", options: [...keys, ...waysIntoList("", fields)] };
  }
  if (expression === "") return { replaced: "", options: keysOf(roots).map((key) => ({ label: `.${jqKey(key)}` })) };
  const step = /\.("[^"]*|\w*)$/.exec(expression);
  if (!step) return nothing;
  const start = expression.slice(0, step.index);
  if (start.replaceAll(new RegExp(STRING, "g"), "").includes('"')) return nothing;
  const replaced = step[1] ?? "";
  const fields = fieldsAfter(roots, start);
  const options = keysOf(fields).flatMap((key) => {
    const isBegun = replaced !== "" && key.startsWith(replaced);
    return [{ label: jqKey(key) }, ...(isBegun ? waysIntoList(jqKey(key), underKey(fields, key)) : [])];
  });
  // A dot leads nowhere in a list.
  return options.length > 0 ? { replaced, options } : { replaced: step[0], options: afterDot(fields) };
}

function afterDot(fields: Field[]): Suggestion[] {
  return waysIntoList("", fields).map(({ label }) => ({ label: `.${label}`, text: label }));
}

function jqKey(key: string): string {
  return /^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key);
}

function waysIntoList(start: string, lists: Field[]): Suggestion[] {
  const items = itemsOf(lists);
  if (items.length === 0) return [];
  const selections = namesOf(items).map((name) => `[] | select(.name == ${JSON.stringify(name)})`);
  return ["[]", ...selections].map((way) => ({ label: start + way }));
}

/** A pair of brackets that is still open. */
interface Bracket {
  opener: string;
  /** Where its content starts. */
  start: number;
  /** What `.` was outside it. */
  input: Field[];
}

/** The fields that a further step after this jq would start from. None, after a function that makes new values. */
function fieldsAfter(roots: Field[], expression: string): Field[] {
  const open: Bracket[] = [];
  let input = roots;
  let current = roots;
  for (const { 0: token, index } of expression.matchAll(JQ_TOKEN)) {
    if (/^[.[]/.test(token)) {
      current = afterStep(current, token);
    } else if (token === "|") {
      input = current;
    } else if (token.endsWith("(")) {
      open.push({ opener: token, start: index + token.length, input });
      if (OVER_ITEMS.includes(token)) input = itemsOf(input);
      current = input;
    } else if (token === ")") {
      const bracket = open.pop();
      input = bracket?.input ?? [];
      if (bracket?.opener === "select(") current = selected(input, expression.slice(bracket.start, index));
      else if (bracket?.opener !== "(") current = [];
    } else if (token !== "?") {
      // After an operator, a path starts afresh. A function without brackets, such as `to_entries`, is not followed.
      current = /^(\w+|".*)$/.test(token) && !/^(and|or|if|then|elif|else)$/.test(token) ? [] : input;
    }
  }
  return current;
}

function afterStep(fields: Field[], token: string): Field[] {
  if (token === ".") return fields;
  const inner = token.replace(/^\.?\[|^\.|\]$/g, "");
  if (inner === "") return [...itemsOf(fields), ...fields.flatMap((field) => [...field.keys.values()])];
  if (/^\d+$/.test(inner)) return itemsOf(fields).filter(({ index }) => index === Number(inner));
  return underKey(fields, unquoted(inner));
}

function selected(fields: Field[], condition: string): Field[] {
  const name = BY_NAME.exec(condition)?.[1];
  const named = fields.filter((field) => name !== undefined && namesOf([field]).includes(unquoted(name)));
  return named.length > 0 ? named : fields;
}

function unquoted(word: string): string {
  return word.startsWith('"') ? word.slice(1, -1).replaceAll(/\\(.)/g, "$1") : word;
}
