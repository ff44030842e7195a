import type { JSX } from "preact";
import { Button } from "../../ui/Button";
import type { IconName } from "../../ui/Icon";
import { backupOf } from "../backup";
import { now } from "../clock";
import type { PackSession } from "../PackSession";

interface Status {
  word: string;
  icon: IconName;
  tone?: "good" | "warning" | "error";
}

export function SaveStatus(props: { session: PackSession; onClick: () => void }): JSX.Element {
  const { session, onClick } = props;
  const { word, icon, tone = "" } = statusOf(session);
  const isCutOff = (session.folder.value?.state.value.type ?? "linked") !== "linked";
  const { summary } = backupOf(session.saver.record.value, now.value);

  return (
    <Button
      variant="quiet"
      small
      icon={icon}
      class={`save-status ${tone}`}
      title="Where this pack is kept"
      onClick={onClick}
    >
      <span class="save-word">{word}</span>
      <span class="save-backup roomy-only">{isCutOff ? "In this browser only" : summary}</span>
    </Button>
  );
}

function statusOf({ saver, compiler, folder }: PackSession): Status {
  if (saver.failure.value !== undefined) return { word: "Not saved", icon: "error", tone: "error" };

  const link = folder.value;
  const isLinked = link?.state.value.type === "linked";
  const isWriting = isLinked && !link.isWritten.value;
  if (!saver.isSaved.value || compiler.pendingEdits.value > 0 || isWriting) {
    return { word: "Saving…", icon: "draft" };
  }

  if (link && !isLinked) return { word: "Saved", icon: "warning", tone: "warning" };
  return { word: "Saved", icon: "check", tone: "good" };
}
