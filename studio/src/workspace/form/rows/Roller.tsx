import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../../compiler/errors";
import type { Place, Rolled } from "../../../compiler/messages";
import { Button, IconButton } from "../../../ui/Button";
import { Ticked } from "../../../ui/Ticked";
import { useDesk } from "../../state/Desk";

interface Props {
  table: Place;
  isReady: boolean;
  rolled: Rolled[];
  onRolled: (rolled: Rolled[]) => void;
  /** More buttons, for the same line. */
  children: ComponentChildren;
}

/** Rolls a table, and tells what came of it. */
export function Roller({ table, isReady, rolled, onRolled, children }: Props): JSX.Element {
  const { compiler } = useDesk();
  const [terms, setTerms] = useState({ modifier: 0, advantage: false, disadvantage: false });
  const [refusal, setRefusal] = useState<string>();

  async function roll(): Promise<void> {
    const seed = Math.floor(Math.random() * 2 ** 32);
    try {
      onRolled(await compiler.ask({ type: "roll", place: table, seed, ...terms }));
      setRefusal(undefined);
    } catch (error) {
      onRolled([]);
      setRefusal(messageOf(error));
    }
  }

  const edge = (key: "advantage" | "disadvantage", label: string): JSX.Element => (
    <label class="row">
      <input
        type="checkbox"
        checked={terms[key]}
        onChange={(event) => setTerms({ ...terms, [key]: event.currentTarget.checked })}
      />
      {label}
    </label>
  );

  return (
    <div>
      <div class="grid-tools row">
        <Button small icon="die" disabled={!isReady} onClick={() => void roll()}>
          Roll
        </Button>
        <span class="grow" />
        {children}
      </div>
      <div role="status">
        {refusal && (
          <p class="rolled-result">
            <span>
              <Ticked text={refusal} />
            </span>
          </p>
        )}
        {rolled.length > 0 && (
          <div class="rolled-result">
            {rolled.map((roll, index) => (
              <div key={index} style={{ marginLeft: `${Math.min(roll.depth, 4)}rem` }}>
                <p class="muted">
                  {roll.table}: <b>{roll.throw}</b>
                </p>
                <p class="rolled-text">{roll.text}</p>
                {roll.adversaries.map((line, at) => (
                  <p key={at} class="rolled-adversary">
                    {line}
                  </p>
                ))}
              </div>
            ))}
          </div>
        )}
      </div>
      {rolled.length > 0 && (
        <div class="rolled-terms row">
          <label class="row">
            Modifier
            <input
              class="input"
              type="number"
              defaultValue={String(terms.modifier)}
              onInput={(event) =>
                setTerms({ ...terms, modifier: event.currentTarget.valueAsNumber | 0 })
              }
            />
          </label>
          {edge("advantage", "Advantage")}
          {edge("disadvantage", "Disadvantage")}
          <span class="grow" />
          <IconButton small icon="close" label="Put the dice away" onClick={() => onRolled([])} />
        </div>
      )}
    </div>
  );
}
