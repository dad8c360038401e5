/** The pasted resources' kinds and fields, as trees to walk. */

/** The other side of `Vocabulary` in crates/model/src/vocabulary.rs. */
interface VocabularyJson {
  kinds: (Omit<PastedKind, "root"> & { fields: FieldJson[] })[];
  incomplete: boolean;
}

interface FieldJson {
  parent: number | null;
  step: string | { index: number; name: string | null };
}

export interface Vocabulary {
  kinds: PastedKind[];
  incomplete: boolean;
}

export interface PastedKind {
  group: string;
  kind: string;
  names: string[];
  namespaces: string[];
  managers: string[];
  root: Field;
}

/** A value in a resource, known only by what it holds. */
export interface Field {
  keys: Map<string, Field>;
  items: Item[];
}

export interface Item extends Field {
  index: number;
  name: string | null;
}

/** Which resources a rule is for. A part that is not written yet, or is `*`, allows all. */
export interface Selector {
  group?: string;
  kind?: string;
}

export function readVocabulary(json: string): Vocabulary {
  const { kinds, incomplete } = JSON.parse(json) as VocabularyJson;
  return { incomplete, kinds: kinds.map(({ fields, ...words }) => ({ ...words, root: tree(fields) })) };
}

function tree(flat: FieldJson[]): Field {
  const root: Field = { keys: new Map(), items: [] };
  const fields: Field[] = [];
  for (const { parent, step } of flat) {
    const holder = parent === null ? root : fields[parent];
    const field: Field = { keys: new Map(), items: [] };
    if (typeof step === "string") holder?.keys.set(step, field);
    else holder?.items.push(Object.assign(field, step));
    fields.push(field);
  }
  return root;
}

/** The kinds that a selector names. If it names none of them, as with a glob or a slip, all are offered. */
export function selectedKinds({ kinds }: Vocabulary, selector: Selector): PastedKind[] {
  const narrowed = (among: PastedKind[], part: "group" | "kind") => {
    const named = among.filter((kind) => kind[part] === selector[part]);
    return named.length > 0 ? named : among;
  };
  return narrowed(narrowed(kinds, "kind"), "group");
}

export function underKey(fields: Field[], key: string): Field[] {
  return fields.flatMap((field) => field.keys.get(key) ?? []);
}

export function itemsOf(fields: Field[]): Item[] {
  return fields.flatMap((field) => field.items);
}

export function keysOf(fields: Field[]): string[] {
  return unique(fields.flatMap((field) => [...field.keys.keys()]));
}

export function namesOf(items: Field[]): string[] {
  return unique(items.flatMap((item) => ("name" in item && typeof item.name === "string" ? [item.name] : [])));
}

export function unique(words: string[]): string[] {
  return [...new Set(words)];
}
