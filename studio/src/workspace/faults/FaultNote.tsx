import type { JSX } from "preact";
import type { Fault } from "../../compiler/messages";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Ticked } from "../../ui/Ticked";
import { act } from "../state/actions";
import { useDesk } from "../state/Desk";
import { capitalised } from "../../ui/words";
import { TONE_WORDS, toneOf } from "./faults";

/** A fault with its help, and a button for each fix. */
export function FaultNote({ fault }: { fault: Fault }): JSX.Element {
  const desk = useDesk();
  const tone = toneOf(fault);

  return (
    <div class={`fault ${tone}`}>
      <Icon name={tone} />
      <div class="grow">
        <p class="fault-message">
          <span class="visually-hidden">{TONE_WORDS[tone]}: </span>
          <Ticked text={capitalised(fault.message)} />
        </p>
        {fault.help && (
          <p class="fault-help">
            <Ticked text={capitalised(fault.help)} />
          </p>
        )}
      </div>
      {fault.fixes.map((title, fix) => (
        <Button
          key={fix}
          small
          icon="wand"
          onClick={() => act(desk, title, { type: "fix", fault: fault.id, fix })}
        >
          <span>
            <Ticked text={capitalised(title)} />
          </span>
        </Button>
      ))}
    </div>
  );
}
