import { type ReactNode, useMemo, useState } from 'react';
import { matcherOf } from '../columns/column-rows';
import { SMALL_BUTTON } from '../findings/AcceptForm';
import { useRows } from '../use-rows';

const ROW_HEIGHT = 30;

interface Props<Item> {
  /** A plural: "tables". */
  readonly what: string;
  readonly items: readonly Item[];
  readonly nameOf: (item: Item) => string;
  readonly isPicked: (item: Item) => boolean;
  /** At the end of a row. A control in it takes the row's `tabIndex`. */
  readonly detail?: (item: Item, tabIndex: number) => ReactNode;
  readonly onPick: (items: readonly Item[], picked: boolean) => void;
  /** Sizes the list. */
  readonly className: string;
}

/** Checkboxes for thousands of things, with a search whose matches can be picked at once. */
export function PickList<Item>({ what, items, nameOf, isPicked, detail, onPick, className }: Props<Item>): ReactNode {
  const [search, setSearch] = useState('');
  const shown = useMemo(() => {
    const matches = matcherOf(search);
    return items.filter((item) => matches(nameOf(item)));
  }, [items, search, nameOf]);
  const { scroller, items: rows, height, active } = useRows(shown.length, ROW_HEIGHT);
  return (
    <fieldset aria-label={what} className="flex min-w-0 grow flex-col gap-2">
      <div className="flex flex-wrap items-center gap-1.5">
        <input
          type="search"
          aria-label={`Search ${what}`}
          placeholder={`Search ${what}`}
          className="field w-32 grow"
          autoCapitalize="off"
          spellCheck={false}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <button type="button" className={SMALL_BUTTON} onClick={() => onPick(shown, true)}>
          {search ? 'Pick these' : 'All'}
        </button>
        <button type="button" className={SMALL_BUTTON} onClick={() => onPick(shown, false)}>
          {search ? 'Drop these' : 'None'}
        </button>
      </div>
      <div {...scroller} className={`overflow-y-auto rounded-md border border-line ${className}`}>
        {!shown.length && <p className="px-2 py-1 text-soft">Nothing matches.</p>}
        <ul className="relative" style={{ height }}>
          {rows.map(({ index, start }) => {
            const item = shown[index];
            const tabIndex = index === active ? 0 : -1;
            return (
              item && (
                <li
                  key={index}
                  data-row={index}
                  aria-posinset={index + 1}
                  aria-setsize={shown.length}
                  style={{ top: start, height: ROW_HEIGHT }}
                  className="absolute inset-x-0 flex items-center gap-2 px-2 hover:bg-panel has-aria-[current=true]:bg-accent-wash"
                >
                  <label className="flex h-full min-w-0 flex-1 cursor-pointer items-center gap-2">
                    <input
                      type="checkbox"
                      className="size-4 shrink-0"
                      tabIndex={tabIndex}
                      checked={isPicked(item)}
                      onChange={({ target }) => onPick([item], target.checked)}
                    />
                    <code className="truncate">{nameOf(item)}</code>
                  </label>
                  {detail?.(item, tabIndex)}
                </li>
              )
            );
          })}
        </ul>
      </div>
    </fieldset>
  );
}
