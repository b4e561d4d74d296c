/** Keeps the last finished result of a stage of work. Work that fails or is cancelled leaves it in place. */
export function keepLast<Result>(): (key: unknown, work: () => Result | Promise<Result>) => Promise<Result> {
  let last: { readonly key: string; readonly result: Result } | undefined;
  return async (parts, work) => {
    // A Blob prints as {}, which leaves the id beside it to tell it apart.
    const key = JSON.stringify(parts);
    if (last?.key !== key) last = { result: await work(), key };
    return last.result;
  };
}
