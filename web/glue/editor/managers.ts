/** A gutter that names each line's field manager. */
import { EditorView, GutterMarker, gutter } from "@codemirror/view";

import type { Place } from "./place.ts";
import { spanField } from "./spans.ts";

/** The other side of `Managed` in crates/model/src/report/comparison.rs. */
export interface Managed {
  place: Place;
  managers: string[];
}

const owned = spanField<Managed & { stranger: boolean }>(() => []);

/** The effect that shows these fields' managers. All but the one that owns the most fields stand out. */
export function setManagers(fields: Managed[]) {
  const counts = new Map<string, number>();
  for (const name of fields.flatMap(({ managers }) => managers)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const [usual] = [...counts].reduce((most, entry) => (entry[1] > most[1] ? entry : most), ["", 0]);
  return owned.set.of(fields.map((field) => ({ ...field, stranger: field.managers.some((name) => name !== usual) })));
}

class Names extends GutterMarker {
  constructor(
    private readonly names: string,
    private readonly stranger: boolean,
  ) {
    super();
  }

  override eq(other: Names): boolean {
    return this.names === other.names && this.stranger === other.stranger;
  }

  override toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), {
      className: this.stranger ? "manager stranger" : "manager",
      textContent: this.names,
      title: `Managed by ${this.names}`,
    });
  }
}

function namesOf({ state }: EditorView, line: { from: number; to: number }): Names | null {
  const names = new Set<string>();
  const strangers: boolean[] = [];
  state.field(owned.field).between(line.from, line.to, (_from, to, { item }) => {
    if (to === line.from) return;
    for (const name of item.managers) names.add(name);
    strangers.push(item.stranger);
  });
  return names.size === 0 ? null : new Names([...names].join(", "), strangers.includes(true));
}

export const managerGutter = [
  owned.field,
  EditorView.editorAttributes.compute([owned.field], (state) => ({
    class: state.field(owned.field).size > 0 ? "has-managers" : "",
  })),
  gutter({
    class: "manager-gutter",
    side: "after",
    lineMarker: namesOf,
    lineMarkerChange: ({ startState, state }) => startState.field(owned.field) !== state.field(owned.field),
  }),
];
