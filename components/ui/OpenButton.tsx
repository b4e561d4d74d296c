import { type ReactNode, useRef } from 'react';

interface Props {
  readonly multiple?: boolean;
  readonly onOpen: (files: File[]) => void;
}

export function OpenButton({ multiple, onOpen }: Props): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="button" onClick={() => picker.current?.click()}>
        {multiple ? 'Open files…' : 'Open a file…'}
      </button>
      <input
        ref={picker}
        hidden
        type="file"
        multiple={multiple}
        onChange={({ target }) => {
          onOpen([...(target.files ?? [])]);
          // So that the same file can be picked again.
          target.value = '';
        }}
      />
    </>
  );
}
