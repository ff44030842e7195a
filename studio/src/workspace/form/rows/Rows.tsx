import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Rolled, Row } from "../../../compiler/messages";
import { AskDialog } from "../../../ui/AskDialog";
import { Button } from "../../../ui/Button";
import { act } from "../../state/actions";
import { useDesk } from "../../state/Desk";
import { listOf, member, textOf, type ControlProps, type Nesting } from "../base/slot";
import { focusNextLine, useGrowingList } from "../base/useGrowingList";
import { GridRow } from "./GridRow";
import { Roller } from "./Roller";
import "./rows.css";

const EXAMPLE = "A boot.\nAn eel.\nThe other boot.";

/** A table's results: a grid that numbers its rows and shows the odds of each. */
export function Rows({
  slot,
  control,
  labelling,
  Input,
}: ControlProps<"rows"> & Nesting): JSX.Element {
  const desk = useDesk();
  const list = slot.place;
  const rows = listOf(slot.value) as Row[];
  const columns = listOf(member(slot.record, "columns")).map(textOf);
  const { count, blank } = useGrowingList(list, rows.length);
  const [rolled, setRolled] = useState<Rolled[]>([]);
  const [isPasting, setPasting] = useState(false);
  const likeliest = Math.max(...rows.map((row) => row.chance ?? 0));

  function paste(text: string, index: number | null): void {
    act(desk, "Paste rows", { type: "pasteRows", list, index, text });
  }

  return (
    <div class="stack">
      <div
        class="grid"
        role="group"
        {...labelling}
        aria-invalid={undefined}
        onKeyDown={(event) => focusNextLine(event, ".grid-text textarea")}
      >
        <div class="grid-row grid-head eyebrow" aria-hidden="true">
          <span>Roll</span>
          <span class="grid-cells">
            {(columns.length > 0 ? columns : ["Result"]).map((title, at) => (
              <span key={at}>{title}</span>
            ))}
          </span>
          <span>Odds</span>
        </div>
        {Array.from({ length: count + 1 }, (_, index) => (
          <GridRow
            key={index}
            list={list}
            form={control.form}
            columns={columns}
            index={index}
            count={count}
            row={rows[index]}
            likeliest={likeliest}
            isRolled={rolled.some((roll) => roll.depth === 0 && roll.row === index)}
            blank={blank}
            onPaste={paste}
            Input={Input}
          />
        ))}
      </div>
      <Roller
        table={{ ...list, path: list.path.slice(0, -1) }}
        isReady={count > 0}
        rolled={rolled}
        onRolled={setRolled}
      >
        <Button small variant="quiet" icon="paste" onClick={() => setPasting(true)}>
          Paste a list
        </Button>
        <Button
          small
          variant="quiet"
          icon="list"
          disabled={count === 0}
          title="Share the die's totals out evenly among the rows"
          onClick={() => act(desk, "Renumber", { type: "renumber", list })}
        >
          Renumber
        </Button>
      </Roller>
      {isPasting && (
        <AskDialog
          title="Paste a list"
          label="One result on each line, with or without its roll."
          action="Add the rows"
          lines={EXAMPLE}
          onAnswer={(text) => paste(text, null)}
          onClose={() => setPasting(false)}
        />
      )}
    </div>
  );
}
