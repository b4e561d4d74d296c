import type { ReactNode } from 'react';
import { Paged } from '../ui/Paged';

interface OutcomeProps {
  readonly summary: readonly [outcome: string, scope: string];
  readonly unexplained: number;
  readonly notCompared: readonly string[];
  readonly notes?: readonly string[];
}

/** What was found, what was compared, and what was not. */
export function Outcome({ summary: [outcome, scope], unexplained, notCompared, notes = [] }: OutcomeProps): ReactNode {
  const colours = unexplained ? 'border-fails/40 bg-fails-wash' : 'border-line bg-panel';
  return (
    <output aria-label="Outcome" className={`block space-y-1 rounded-lg border px-4 py-3 wrap-anywhere ${colours}`}>
      <span className="block text-base font-semibold">{outcome}</span>
      <span className="block">{scope}</span>
      {notCompared.map((text) => (
        <span key={text} className="block">
          <strong className="font-semibold">Not compared.</strong> {text}
        </span>
      ))}
      {notes.slice(0, 10).map((text) => (
        <span key={text} className="block text-xs text-soft">
          {text}
        </span>
      ))}
    </output>
  );
}

interface ListProps<Item> {
  readonly label: string;
  readonly header: readonly string[];
  /** The columns that hold numbers. */
  readonly numeric?: readonly number[];
  readonly items: readonly Item[];
  readonly size: number;
  /** With fewer cells than the header, the last one takes the remaining width. */
  readonly cells: (item: Item) => readonly ReactNode[];
}

export function List<Item>({ label, header, numeric = [], items, size, cells }: ListProps<Item>): ReactNode {
  const style = (at: number): string =>
    `py-1.5 pr-3 align-top last:pr-0 ${numeric.includes(at) ? 'text-right tabular-nums' : 'text-left'}`;
  return (
    <Paged items={items} size={size}>
      {(shown) => (
        <table aria-label={label} className="w-full table-fixed wrap-anywhere max-md:text-xs">
          <thead>
            <tr>
              {header.map((name, at) => (
                <th key={name} scope="col" className={`caption ${style(at)}`}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(cells).map((row, line) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a row has nothing but its place
              <tr key={line} className="border-t border-line">
                {row.map((cell, at) => (
                  <td key={header[at]} colSpan={at === row.length - 1 ? header.length - at : 1} className={style(at)}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Paged>
  );
}

export function Card({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="card space-y-2 px-4 py-3">
      <h2 className="font-semibold wrap-anywhere">{title}</h2>
      {children}
    </section>
  );
}
