interface Results<Key, Result> {
  get(key: Key): Result | undefined;
  set(key: Key, result: Result): unknown;
}

function keptIn<Key, Result>(results: Results<Key, Result>, work: (key: Key) => Result): (key: Key) => Result {
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = work(key);
      results.set(key, result);
    }
    return result;
  };
}

/** `work`, done once for each object. A result is kept for as long as its object lives. */
export function remember<Key extends object, Result extends object | string>(
  work: (key: Key) => Result,
): (key: Key) => Result {
  return keptIn(new WeakMap<Key, Result>(), work);
}

/** `work`, done once for each text. Results are kept for as long as the function that is returned. */
export function rememberByText<Result extends object | string>(
  work: (text: string) => Result,
): (text: string) => Result {
  return keptIn(new Map<string, Result>(), work);
}
