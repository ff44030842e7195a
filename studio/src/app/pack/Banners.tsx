import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { backupOf } from "../backup";
import { Banner } from "../Banner";
import { now } from "../clock";
import { reporting } from "../reporting";
import type { PackSession } from "../PackSession";
import { listed } from "../../ui/words";
import type { DialogName } from "./TopBar";

interface Props {
  session: PackSession;
  onOpen: (dialog: DialogName) => void;
}

/** What the author must know about their work, none of which interrupts their typing. */
export function Banners(props: Props): JSX.Element {
  return (
    <>
      <Conflicts {...props} />
      <FolderTrouble {...props} />
      <ZipReminder {...props} />
    </>
  );
}

function Conflicts({ session, onOpen }: Props): JSX.Element | null {
  const { conflicts } = session.saver.record.value;
  if (conflicts.length === 0) return null;

  const paths = listed([...new Set(conflicts.map(({ path }) => path))]);
  const where =
    conflicts[0]?.rival === "tab" ? "in two tabs at once" : "both here and in the folder";

  return (
    <Banner tone="warning" actions={<Button onClick={() => onOpen("conflict")}>Compare…</Button>}>
      <strong>Conflict:</strong> {paths} changed {where}. Both versions are safe until you choose.
    </Banner>
  );
}

function FolderTrouble({ session, onOpen }: Props): JSX.Element | null {
  const link = session.folder.value;
  const state = link?.state.value;
  if (!link || !state || state.type === "linked") return null;

  if (state.type === "needsPermission") {
    const allow = (
      <Button onClick={reporting(() => link.askPermission())}>Connect the folder</Button>
    );
    return (
      <Banner tone="warning" actions={allow}>
        <strong>The browser needs your permission to use the folder {link.handle.name}.</strong>{" "}
        Until then, your changes are kept in this browser.
      </Banner>
    );
  }

  return (
    <Banner
      tone="warning"
      actions={<Button onClick={() => onOpen("keeping")}>Choose what to do…</Button>}
    >
      <strong>The folder {link.handle.name} is not being updated.</strong> {state.reason} Your
      changes are kept in this browser.
    </Banner>
  );
}

function ZipReminder({ session }: Props): JSX.Element | null {
  const [isPutOff, setPutOff] = useState(false);
  const backup = backupOf(session.saver.record.value, now.value);
  if (!backup.isOverdue || isPutOff) return null;

  const actions = (
    <>
      <Button icon="download" onClick={reporting(() => session.downloadSource())}>
        Download a zip
      </Button>
      <Button variant="quiet" onClick={() => setPutOff(true)}>
        Later
      </Button>
    </>
  );

  return (
    <Banner tone="warning" actions={actions}>
      <strong>{backup.summary}.</strong> Your latest work is in this browser only, and browsers
      sometimes clear what they store.
    </Banner>
  );
}
