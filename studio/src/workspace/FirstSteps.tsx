import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Ticked } from "../ui/Ticked";
import { NewChapter } from "./outline/AddMenu";
import { addEntry } from "./state/actions";
import { useDesk } from "./state/Desk";
import { capitalised } from "../ui/words";

/** The kinds that the book puts first are those that most packs start with. */
const KINDS_OFFERED = 2;

/** What an empty pack shows above its settings. */
export function FirstSteps({ onBrowse }: { onBrowse: () => void }): JSX.Element {
  const desk = useDesk();
  const [isNamingChapter, setNamingChapter] = useState(false);

  const step = (title: string, help: string, onClick: () => void): JSX.Element => (
    <button key={title} type="button" class="card first-step" onClick={onClick}>
      <b>{title}</b>
      <span class="muted">
        <Ticked text={help} />
      </span>
    </button>
  );

  return (
    <div class="first-steps stack">
      <h3>What will you write first?</h3>
      <div>
        {desk.description.kinds
          .slice(0, KINDS_OFFERED)
          .map((kind) =>
            step(capitalised(kind.form.noun), kind.form.help, () => addEntry(desk, kind)),
          )}
        {step("Chapter", "Pages of your own words and pictures.", () => setNamingChapter(true))}
      </div>
      <Button variant="quiet" icon="shelf" onClick={onBrowse}>
        Or start from something in the SRD
      </Button>
      {isNamingChapter && <NewChapter onClose={() => setNamingChapter(false)} />}
    </div>
  );
}
