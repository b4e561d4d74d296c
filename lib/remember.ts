/** `work`, done once for each object. A result is kept for as long as its object lives. */
export function remember<Key extends object, Result extends object | string>(
  work: (key: Key) => Result,
): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = work(key);
      results.set(key, result);
    }
    return result;
  };
}

/** `work`, done once for each text. Results are kept for as long as the function that is returned. */
export function rememberByText<Result extends object | string | boolean>(
  work: (text: string) => Result,
): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      result = work(text);
      results.set(text, result);
    }
    return result;
  };
}
