import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FightGrid as Fights } from "../../compiler/messages";

/** The party's chance to win at each Level and Class. A cell tells more when it is pointed at. */
export function FightGrid({ fights }: { fights: Fights }): JSX.Element {
  const [chosen, setChosen] = useState<[row: number, column: number]>();
  const detail = chosen && fights.rows[chosen[0]]?.cells[chosen[1]]?.detail;

  return (
    <>
      <table class="fights">
        <thead>
          <tr>
            {fights.header.map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {fights.rows.map(({ label, cells }, row) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {cells.map((cell, column) => (
                <td key={column}>
                  {cell && (
                    <button
                      type="button"
                      class={cell.verdict}
                      onFocus={() => setChosen([row, column])}
                      onClick={() => setChosen([row, column])}
                      onPointerEnter={() => setChosen([row, column])}
                    >
                      {cell.text}
                    </button>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="fight-detail" aria-live="polite">
        {detail ?? <span class="muted">Choose a figure to see how that fight goes.</span>}
      </p>
    </>
  );
}
