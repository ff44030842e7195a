import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import type { PackSession } from "../PackSession";
import { Difference } from "./Difference";

export function ConflictDialog(props: {
  session: PackSession;
  onClose: () => void;
}): JSX.Element | null {
  const { session, onClose } = props;
  const { conflicts } = session.saver.record.value;
  const [conflict] = conflicts;

  useEffect(() => {
    if (!conflict) onClose();
  }, [conflict, onClose]);
  if (!conflict) return null;

  const current = session.pack.files.value.get(conflict.path) ?? null;
  const [theirs, mine] =
    conflict.rival === "tab"
      ? ["the version saved first", "the version set aside"]
      : ["the folder’s version", "the Studio’s version"];

  const actions = (
    <>
      <Button onClick={() => session.resolve(conflict, "theirs")}>Keep {theirs}</Button>
      <Button onClick={() => session.resolve(conflict, "mine")}>Keep {mine}</Button>
    </>
  );

  return (
    <Dialog title={`Two versions of ${conflict.path}`} wide onClose={onClose} actions={actions}>
      <div class="stack" role="group" aria-label="The differences" tabIndex={0}>
        <p>
          For now the pack holds {theirs}. Whichever you keep, the other stays in the History.
          {conflicts.length > 1 && ` There are ${conflicts.length - 1} more to decide after this.`}
        </p>
        <p class="row legend">
          <del>{current === null ? `The file is deleted in ${theirs}` : `Only in ${theirs}`}</del>
          <ins>{conflict.mine === null ? `The file is deleted in ${mine}` : `Only in ${mine}`}</ins>
        </p>
        <Difference path={conflict.path} from={current} to={conflict.mine} />
      </div>
    </Dialog>
  );
}
