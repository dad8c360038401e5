/** The options for a situation, and how each is written into the YAML. */
import { type Completion, type CompletionResult, pickedCompletion } from "@codemirror/autocomplete";
import type { EditorView } from "@codemirror/view";

import { type Suggestions, jqSuggestions, pointerSuggestions } from "./paths.ts";
import { LISTS, type MapKind, SELECTORS, type Scalar, type Situation } from "./situation.ts";
import { type Vocabulary, selectedKinds, unique } from "./vocabulary.ts";

type AtKey = Extract<Situation, { at: "key" }>;
type AtValue = Extract<Situation, { at: "value" }>;

const MEANINGS = new Map([
  ["group", "API group"],
  ["name", "only this resource"],
  ["namespace", "only in this namespace"],
  ["jsonPointers", "fields by path"],
  ["jqPathExpressions", "fields by jq"],
  ["managedFieldsManagers", "fields by who wrote them"],
]);

const INCOMPLETE = "The manifest is large, so its innermost fields are not offered";

export function keyOptions(situation: AtKey, vocabulary: Vocabulary, position: number): CompletionResult {
  const { map, typed, present, column, hasColon, inFlow } = situation;
  const below = `\n${" ".repeat(column + 2)}`;
  const ending = (key: string) => {
    if (hasColon) return "";
    if (SELECTORS.includes(key)) return ": ";
    if (inFlow) return map === "argocd-cm" ? ": " : ": [";
    return map === "argocd-cm" ? `: |${below}` : `:${below}- `;
  };
  const options = keysFor(map, vocabulary)
    .filter((key) => !present.includes(key))
    .map((label) => ({ label, detail: MEANINGS.get(label), apply: label + ending(label), type: "key" }));
  return { from: position - typed.length, options };
}

function keysFor(map: MapKind, { kinds }: Vocabulary): string[] {
  switch (map) {
    case "entry":
      return [...SELECTORS, ...LISTS];
    case "override":
      return LISTS;
    case "fragment":
      return ["ignoreDifferences", ...SELECTORS, ...LISTS];
    case "spec":
      return ["ignoreDifferences"];
    case "argocd-cm": {
      const targets = ["all", ...kinds.map(({ group, kind }) => (group ? `${group}_${kind}` : kind))];
      const settings = ["ignoreDifferences", "ignoreResourceUpdates"];
      return settings.flatMap((setting) => targets.map((target) => `resource.customizations.${setting}.${target}`));
    }
  }
}

export function valueOptions(situation: AtValue, vocabulary: Vocabulary, position: number): CompletionResult | null {
  const { scalar, key } = situation;
  const { replaced, options } = suggestions(situation, vocabulary);
  const written = escaped(replaced, scalar);
  if (!scalar.typed.endsWith(written)) return null;
  // A list that only repeats what is there would be in the way of the arrow keys.
  const begun = options.filter(({ label }) => label.startsWith(replaced));
  if (begun.length === 1 && begun[0]?.label === replaced) return null;
  const isPath = key === "jsonPointers" || key === "jqPathExpressions";
  const section = isPath && vocabulary.incomplete ? INCOMPLETE : undefined;
  const completions = options.map(({ label, text = label, detail }): Completion => {
    return { label: escaped(label, scalar), detail, section, apply: writer(text, scalar) };
  });
  return { from: position - written.length, options: completions };
}

function suggestions({ key, selector, scalar }: AtValue, vocabulary: Vocabulary): Suggestions {
  const value = unescaped(scalar.above + scalar.typed, scalar);
  // The value that is being typed must not narrow its own options.
  const kinds = selectedKinds(vocabulary, { ...selector, [key]: undefined });
  const roots = kinds.map(({ root }) => root);
  const words = (labels: string[]) => ({ replaced: value, options: unique(labels).map((label) => ({ label })) });
  switch (key) {
    case "jsonPointers":
      return pointerSuggestions(roots, value);
    case "jqPathExpressions":
      return jqSuggestions(roots, value);
    case "managedFieldsManagers":
      return words(kinds.flatMap(({ managers }) => managers));
    case "name":
      return words(kinds.flatMap(({ names }) => names));
    case "namespace":
      return words(kinds.flatMap(({ namespaces }) => namespaces));
    case "kind":
      return words(kinds.map(({ kind }) => kind));
    default: {
      const groups = unique(kinds.map(({ group }) => group));
      return { replaced: value, options: groups.map((text) => ({ label: text || "(core group)", text })) };
    }
  }
}

function escaped(text: string, { quote }: Pick<Scalar, "quote">): string {
  if (quote === '"') return text.replaceAll(/["\\]/g, "\\$&");
  return quote === "'" ? text.replaceAll("'", "''") : text;
}

function unescaped(text: string, { quote }: Scalar): string {
  if (quote === '"') return text.replaceAll(/\\(["\\])/g, "$1");
  return quote === "'" ? text.replaceAll("''", "'") : text;
}

/** Whether YAML would read this as something else, or not at all, unless it is in quotes. */
function needsQuotes(value: string, inFlow: boolean): boolean {
  const isOtherType = /^(|~|null|true|false|y|n|yes|no|on|off|[\d.]+)$/i.test(value);
  return isOtherType || /^[^\w./]|: |:$| #/.test(value) || (inFlow && /[[\]{},?]/.test(value));
}

/** Writes a text in the place of the word at the cursor, and puts the whole value in quotes if it then needs them. */
function writer(text: string, scalar: Scalar): Completion["apply"] {
  return (view: EditorView, completion: Completion, from: number, cursor: number) => {
    const { doc } = view.state;
    const start = cursor - scalar.typed.length;
    const to = cursor + (/^[\w-]*/.exec(doc.sliceString(cursor, doc.lineAt(cursor).to))?.[0].length ?? 0);
    let insert = doc.sliceString(start, from) + escaped(text, scalar);
    let anchor = start + insert.length;
    const endsValue = /^\s*($|[#,\]}])/.test(doc.sliceString(to, doc.lineAt(to).to));
    if (scalar.quote === "" && scalar.above === "" && endsValue && needsQuotes(insert, scalar.inFlow)) {
      insert = `'${escaped(insert, { quote: "'" })}'`;
      // A path may go on, so the cursor stays inside its quotes.
      anchor = start + insert.length - (/^'[./]/.test(insert) ? 1 : 0);
    }
    view.dispatch({
      changes: { from: start, to, insert },
      selection: { anchor },
      annotations: pickedCompletion.of(completion),
      userEvent: "input.complete",
      scrollIntoView: true,
    });
  };
}
