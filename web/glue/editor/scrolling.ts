/** Scrolls an editor and nothing around it. CodeMirror's own way also moves the page and any pane that clips. */
import type { StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** Brings a position into sight, unless it is there. In a hidden editor that waits until the editor is shown. */
export function scrollWithin(position: number): StateEffect<unknown> {
  return EditorView.scrollIntoView(position, { y: "center" });
}

export const scrollingWithin = EditorView.scrollHandler.of((view, { head }, { y }) => {
  if (y !== "center") return false;
  const { scrollTop, clientHeight } = view.scrollDOM;
  const top = view.lineBlockAt(head).top + view.documentPadding.top;
  const isInSight = top >= scrollTop && top + view.defaultLineHeight <= scrollTop + clientHeight;
  if (!isInSight) view.scrollDOM.scrollTop = top - clientHeight / 3;
  return true;
});
