// What the page uses of its libraries. `npm run build` bundles exactly this.
export {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
export { ChangeSet, StateEffect, StateField } from "@codemirror/state";
export { Decoration, EditorView, highlightSpecialChars, keymap, placeholder, showTooltip } from "@codemirror/view";
export { diffArrays } from "diff";
