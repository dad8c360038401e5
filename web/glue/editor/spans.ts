/** Stretches of text that follow edits and are drawn line by line, in the visible lines only. */
import { type Line, type Range, RangeSet, RangeValue, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

import { type Place, rangeOf } from "./place.ts";

class Span<T> extends RangeValue {
  override startSide = 1;
  override endSide = -1;

  constructor(readonly item: T) {
    super();
  }
}

/** The part of a span that is on one line, without the indentation. */
export interface Piece<T> {
  item: T;
  line: Line;
  from: number;
  to: number;
  /** Whether the span ends on this line. */
  last: boolean;
  /** Whether the line has nothing else but a dash, a comma or a comment. */
  whole: boolean;
}

/** Lines longer than this are never whole, which spares a scan of one-line JSON for each of its pieces. */
const MAX_WHOLE_LINE = 4000;

/** A set of spans in an editor's state, which `set` replaces. */
export function spanField<T extends { place: Place }>(draw: (piece: Piece<T>) => Range<Decoration>[]) {
  const set = StateEffect.define<T[]>();
  const field = StateField.define<RangeSet<Span<T>>>({
    create: () => RangeSet.of([]),
    update(spans, { effects, changes, newDoc }) {
      const items = effects.find((effect) => effect.is(set))?.value;
      if (!items) return spans.map(changes);
      const ranges = items.map((item) => ({ item, ...rangeOf(newDoc, item.place) }));
      return RangeSet.of(
        ranges.filter(({ from, to }) => from < to).map(({ item, from, to }) => new Span(item).range(from, to)),
        true,
      );
    },
  });
  const decorations = EditorView.decorations.of((view) =>
    Decoration.set(visiblePieces(view, field).flatMap(draw), true),
  );
  return { set, field, extension: [field, decorations] };
}

function visiblePieces<T>(view: EditorView, field: StateField<RangeSet<Span<T>>>): Piece<T>[] {
  const { doc } = view.state;
  const pieces: Piece<T>[] = [];
  for (const visible of view.visibleRanges) {
    view.state.field(field).between(visible.from, visible.to, (start, end, { item }) => {
      for (let at = Math.max(start, visible.from); at < Math.min(end, visible.to);) {
        const line = doc.lineAt(at);
        const from = Math.max(at, line.from + Math.max(line.text.search(/\S/), 0));
        const to = Math.min(end, line.to, visible.to);
        if (from < to) pieces.push({ item, line, from, to, last: to === end, whole: fillsLine(line, from, to) });
        at = line.to + 1;
      }
    });
  }
  return pieces;
}

function fillsLine(line: Line, from: number, to: number): boolean {
  return (
    line.length <= MAX_WHOLE_LINE &&
    /^[\s-]*$/.test(line.text.slice(0, from - line.from)) &&
    /^,?\s*(#.*)?$/.test(line.text.slice(to - line.from))
  );
}
