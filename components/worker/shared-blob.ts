/**
 * Something large for the worker. A Blob crosses without being copied, so every request can carry it, and the worker
 * knows by the id whether it has read it before.
 */
export interface SharedBlob {
  readonly id: number;
  readonly blob: Blob;
}

let lastId = 0;

/** Gives a function that wraps its argument, and gives the same Blob for as long as the argument stays the same. */
export function memoizeBlob<Content>(pack: (content: Content) => Blob): (content: Content) => SharedBlob {
  let last: { readonly content: Content; readonly shared: SharedBlob } | undefined;
  return (content) => {
    if (!last || last.content !== content) last = { content, shared: { id: ++lastId, blob: pack(content) } };
    return last.shared;
  };
}
