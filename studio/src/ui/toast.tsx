import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Button, IconButton } from "./Button";
import { classes } from "./classes";
import { Icon } from "./Icon";

interface Options {
  /** An error stays until it is dismissed, or another message takes its place. */
  error?: boolean;
  action?: { label: string; run: () => void };
}

const shown = signal<(Options & { message: string }) | undefined>(undefined);
const lifetimeMs = 8000;
let timer: number | undefined;

/** Says something in passing, at the foot of the window. Returns the function that unsays it. */
export function toast(message: string, options: Options = {}): () => void {
  const own = { message, ...options };
  window.clearTimeout(timer);
  shown.value = own;
  if (!options.error) timer = window.setTimeout(dismissToast, lifetimeMs);

  return () => {
    if (shown.peek() === own) dismissToast();
  };
}

export function dismissToast(): void {
  shown.value = undefined;
}

/** Where toasts appear. The app renders it once. */
export function Toasts(): JSX.Element {
  const current = shown.value;

  return (
    <div class="toasts stack" role="status">
      {current && (
        <div class={classes("toast cloth row", current.error && "error")}>
          {current.error && <Icon name="error" />}
          <span>{current.message}</span>
          {current.action && (
            <Button
              variant="quiet"
              onClick={() => {
                dismissToast();
                current.action?.run();
              }}
            >
              {current.action.label}
            </Button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={dismissToast} />
        </div>
      )}
    </div>
  );
}
