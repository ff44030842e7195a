import type { Desk } from "./state/Desk";

/** Has the undo keys and the browser's own Undo step through the pack's one history. */
export function bindUndoKeys({ pack, compiler }: Desk): () => void {
  function step(event: Event, direction: "undo" | "redo"): void {
    // What is typed in a dialog or a search box is not in the pack.
    const { target } = event;
    if (target instanceof Element && target.closest("dialog, [type=search], .cm-panel")) return;

    event.preventDefault();
    void compiler.settled().then(() => pack[direction]());
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;

    const key = event.key.toLowerCase();
    if (key === "z") step(event, event.shiftKey ? "redo" : "undo");
    if (key === "y" && event.ctrlKey) step(event, "redo");
  }

  function onBeforeInput(event: InputEvent): void {
    if (event.inputType === "historyUndo") step(event, "undo");
    if (event.inputType === "historyRedo") step(event, "redo");
  }

  window.addEventListener("keydown", onKeyDown);
  window.addEventListener("beforeinput", onBeforeInput);
  return () => {
    window.removeEventListener("keydown", onKeyDown);
    window.removeEventListener("beforeinput", onBeforeInput);
  };
}
