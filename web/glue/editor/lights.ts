/** Lights up stretches of the text, and tells where the pointer or the cursor is. */
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

import { type Place, rangeOf } from "./place.ts";
import { spanField } from "./spans.ts";

/** The other side of `Light` in web/src/logic/spotlight.rs. */
export interface Light {
  place: Place;
  kind: "rule" | "string" | "field";
}

export const lights = spanField<Light>(({ item, line, from, to, whole }) => [
  item.kind !== "string" && whole
    ? Decoration.line({ class: item.kind === "rule" ? "lit-line" : "field-line" }).range(line.from)
    : Decoration.mark({ class: `lit-${item.kind}` }).range(from, to),
]);

/** Scrolls the editor, and never the page, to the first light, unless one of them is in sight. */
export function scrollToLights(view: EditorView, lit: Light[]): void {
  const { scrollTop, clientHeight } = view.scrollDOM;
  const extents = lit.map(({ place }) => {
    const { from, to } = rangeOf(view.state.doc, place);
    return { top: view.lineBlockAt(from).top, bottom: view.lineBlockAt(to).bottom };
  });
  const margin = view.defaultLineHeight;
  const inSight = extents.some(({ top, bottom }) => bottom > scrollTop && top + margin < scrollTop + clientHeight);
  if (extents[0] && !inSight) view.scrollDOM.scrollTop = extents[0].top - clientHeight / 3;
}

/** Calls back with the line and column that are pointed at, or with zeros when none is. */
export function pointing(onPoint: (line: number, column: number) => void): Extension {
  const point = (view: EditorView, offset: number) => {
    const line = view.state.doc.lineAt(offset);
    onPoint(line.number, offset - line.from + 1);
  };
  const leave = () => {
    onPoint(0, 0);
  };
  return [
    EditorView.domEventObservers({
      mousemove(event, view) {
        if (event.clientY > view.documentTop + view.contentHeight) leave();
        else point(view, view.posAtCoords(event, false));
      },
      mouseleave: leave,
      blur: leave,
    }),
    EditorView.updateListener.of(({ view, state, selectionSet, focusChanged }) => {
      if (view.hasFocus && (selectionSet || focusChanged)) point(view, state.selection.main.head);
    }),
  ];
}
