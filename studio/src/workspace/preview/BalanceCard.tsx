import type { JSX } from "preact";
import type { Place } from "../../compiler/messages";
import { Icon } from "../../ui/Icon";
import { keyOf } from "../state/places";
import { useDesk } from "../state/Desk";
import { useAnswer } from "../state/useAnswer";

const DELAY_MS = 300;

/** How an adversary fares in a fight. For any other entry, nothing. */
export function BalanceCard({ place }: { place: Place }): JSX.Element | null {
  const desk = useDesk();
  const subject = keyOf(place);
  const { value, error } = useAnswer(
    async (abort) => ({
      subject,
      balance: await desk.compiler.ask({ type: "balance", place }, abort),
    }),
    [desk.report.value, subject],
    DELAY_MS,
  );

  const balance = value?.subject === subject && !error ? value.balance : null;
  if (!balance) return null;

  const [headline, ...findings] = balance.findings;
  const [header, ...rows] = balance.grid;

  return (
    <details class="balance">
      <summary class="row">
        <Icon name="scales" />
        <b>Balance</b>
        <span class="grow muted">{headline}</span>
        <Icon name="chevron" />
      </summary>
      <div class="balance-body stack" tabIndex={0}>
        {findings.length > 0 && <p>{findings.join(" ")}</p>}
        {header && (
          <table>
            <thead>
              <tr>
                {header.map((cell, index) =>
                  cell ? (
                    <th key={index} scope="col">
                      {cell}
                    </th>
                  ) : (
                    <td key={index} />
                  ),
                )}
              </tr>
            </thead>
            <tbody>
              {rows.map(([label, ...cells]) => (
                <tr key={label}>
                  <th scope="row">{label}</th>
                  {cells.map((cell, index) => (
                    <td key={index}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
        <p class="muted">{balance.assumptions.join(" ")}</p>
      </div>
    </details>
  );
}
