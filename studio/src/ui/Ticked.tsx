import type { JSX } from "preact";

/** One of the compiler's messages, with what it puts `between backticks` set as code. */
export function Ticked({ text }: { text: string }): JSX.Element {
  const parts = text.split(/`([^`]+)`/);
  return <>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}
