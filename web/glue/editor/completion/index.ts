/** Completion in the rules: keys, and the kinds, paths and managers of the pasted resources. */
import {
  type CompletionContext,
  type CompletionResult,
  acceptCompletion,
  autocompletion,
  currentCompletions,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, type Rect, keymap, tooltips } from "@codemirror/view";

import { keyOptions, valueOptions } from "./options.ts";
import { situationAt } from "./situation.ts";
import type { Vocabulary } from "./vocabulary.ts";

export function completion(vocabulary: () => Vocabulary): Extension {
  const source = ({ state, pos, explicit }: CompletionContext): CompletionResult | null => {
    const situation = state.readOnly ? undefined : situationAt(state.doc, pos);
    if (!situation) return null;
    if (situation.at === "value") return valueOptions(situation, vocabulary(), pos);
    return explicit || situation.typed !== "" ? keyOptions(situation, vocabulary(), pos) : null;
  };
  return [
    autocompletion({
      override: [source],
      icons: false,
      // With nothing chosen, Enter stays a line break.
      selectOnOpen: false,
      interactionDelay: 0,
      // A key leads on to its values.
      activateOnCompletion: ({ type }) => type === "key",
      compareCompletions: (left, right) => left.label.localeCompare(right.label, "en", { numeric: true }),
    }),
    Prec.highest(keymap.of([{ key: "Tab", run: acceptChosenOrFirst }])),
    announceOptions,
    tooltips({ tooltipSpace: visiblePart }),
  ];
}

/** The list stays inside the editor, where no pane can clip or cover it. */
function visiblePart({ dom }: EditorView): Rect {
  const { left, right, top, bottom } = dom.getBoundingClientRect();
  return { left, right, top: Math.max(top, 0), bottom: Math.min(bottom, innerHeight) };
}

/** With no list open this does nothing, and Tab leaves the editor. */
function acceptChosenOrFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** A screen reader speaks only the chosen option, and a list opens with none chosen. */
const announceOptions = EditorView.updateListener.of(({ view, startState, state }) => {
  const count = currentCompletions(state).length;
  if (count === 0 || currentCompletions(startState).length > 0) return;
  const options = count === 1 ? "1 suggestion" : `${count} suggestions`;
  view.dispatch({ effects: EditorView.announce.of(`${options}. Arrow keys choose, Tab accepts, Escape closes.`) });
});
