import { type ReactNode, useId } from 'react';
import { Labelled } from './Labelled';

interface Props<Id extends string> {
  readonly label: string;
  readonly value: Id;
  readonly options: readonly { readonly id: Id; readonly name: string }[];
  readonly onChange: (id: Id) => void;
}

/** A few choices, all in view. */
export function Segmented<Id extends string>({ label, value, options, onChange }: Props<Id>): ReactNode {
  const group = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className="inline-flex flex-wrap rounded-md border border-line bg-panel p-px"
    >
      {options.map(({ id, name }) => (
        <label
          key={id}
          className="relative flex h-7 items-center rounded-[5px] px-2.5 whitespace-nowrap text-soft outline-accent hover:text-ink has-checked:bg-paper has-checked:font-medium has-checked:text-ink has-checked:ring-1 has-checked:ring-edge/70 has-focus-visible:outline-2 max-md:px-2 forced-colors:has-checked:underline"
        >
          <input
            type="radio"
            name={group}
            checked={id === value}
            onChange={() => onChange(id)}
            className="absolute inset-0 cursor-pointer appearance-none opacity-0"
          />
          {name}
        </label>
      ))}
    </div>
  );
}

export function Select<Id extends string>({ label, value, options, onChange }: Props<Id>): ReactNode {
  return (
    <Labelled label={label}>
      {(field) => (
        <select
          id={field}
          className="field field-sizing-content max-w-60 truncate"
          value={value}
          onChange={(event) => onChange(event.target.value as Id)}
        >
          {options.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

interface CheckboxProps {
  readonly children: ReactNode;
  readonly checked: boolean;
  readonly disabled?: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Checkbox({ children, onChange, ...input }: CheckboxProps): ReactNode {
  return (
    <label className="flex min-h-7 w-fit cursor-pointer items-center gap-2">
      <input
        type="checkbox"
        className="size-4 shrink-0"
        onChange={({ target }) => onChange(target.checked)}
        {...input}
      />
      {children}
    </label>
  );
}

/** The list with the item, or without it if it was there. */
export function toggled<T>(items: readonly T[], item: T): T[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** The wanted choice if it is on offer. */
export function offered(options: readonly { readonly id: string }[], wanted: string | undefined): string | undefined {
  return options.find(({ id }) => id === wanted)?.id;
}
