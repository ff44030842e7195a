import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { PartyField, Place } from "../../compiler/messages";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { Ticked } from "../../ui/Ticked";
import { keyOf } from "../state/places";
import { useDesk } from "../state/Desk";
import { useAnswer } from "../state/useAnswer";
import { FightGrid } from "./FightGrid";
import "./balance.css";

const DELAY_MS = 300;

/** The party's numbers as they are typed. They hold for every adversary. */
const party = signal<Record<string, string>>({});
const isOpen = signal(true);

/** How an adversary fares in a fight. For any other entry, nothing. */
export function BalanceCard({ place }: { place: Place }): JSX.Element | null {
  const desk = useDesk();
  const subject = keyOf(place);
  const { value, error, isPending } = useAnswer(
    async (abort) => ({
      subject,
      balance: await desk.compiler.ask({ type: "balance", place, party: party.value }, abort),
    }),
    [desk.report.value, subject, party.value],
    DELAY_MS,
  );

  const balance = value?.subject === subject ? value.balance : null;
  if (!balance) return null;

  return (
    <details
      class="balance"
      open={isOpen.value}
      onToggle={(event) => (isOpen.value = event.currentTarget.open)}
    >
      <summary class="row">
        <Icon name="scales" />
        <b class="grow">Is this fight fair?</b>
        <Icon name="chevron" />
      </summary>
      <div class="balance-body stack" aria-busy={isPending} tabIndex={0}>
        {error && (
          <Notice tone="warning">
            <Ticked text={error} />
          </Notice>
        )}
        {balance.fights && !error && <FightGrid fights={balance.fights} />}
        <Party numbers={balance.party} />
        {!error && <p>{balance.findings.join(" ")}</p>}
        <p class="muted">{balance.assumptions.join(" ")}</p>
      </div>
    </details>
  );
}

function Party({ numbers }: { numbers: PartyField[] }): JSX.Element {
  return (
    <div class="party" role="group" aria-label="The fight's numbers">
      {numbers.map(({ key, label, value }) => (
        <label key={key}>
          {label}
          <input
            class="input"
            autocomplete="off"
            value={party.value[key] ?? ""}
            placeholder={value}
            onInput={(event) =>
              (party.value = { ...party.value, [key]: event.currentTarget.value })
            }
          />
        </label>
      ))}
    </div>
  );
}
