import { type ReactNode, useRef } from 'react';

interface Props {
  readonly multiple?: boolean;
  /** It picks a folder, and gives all the files in it. */
  readonly folder?: boolean;
  readonly label?: string;
  readonly onOpen: (files: File[]) => void;
}

export function OpenButton({
  multiple,
  folder,
  label = multiple ? 'Open files…' : 'Open a file…',
  onOpen,
}: Props): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="button" onClick={() => picker.current?.click()}>
        {label}
      </button>
      <input
        ref={picker}
        hidden
        type="file"
        aria-label={label}
        multiple={multiple}
        {...(folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          onOpen([...(target.files ?? [])]);
          // So that the same file can be picked again.
          target.value = '';
        }}
      />
    </>
  );
}
