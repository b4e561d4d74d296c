/** Makes changes that can be undone. */
export class Journal {
  /** Three entries for each change: the object or map, the key and the old value. Those past `size` are stale. */
  private readonly log: unknown[] = [];
  private size = 0;

  private note(target: object, key: unknown, old: unknown): void {
    this.log[this.size++] = target;
    this.log[this.size++] = key;
    this.log[this.size++] = old;
  }

  set<T extends object, K extends keyof T>(object: T, key: K, value: T[K]): void {
    this.note(object, key, object[key]);
    object[key] = value;
  }

  /** Without a value, removes the key. */
  put<K, V>(map: ReadonlyMap<K, V>, key: K, value: V | undefined): void {
    this.note(map, key, map.get(key));
    write(map as Map<K, V>, key, value);
  }

  /** Records a change to something that is not kept here, such as rows, so that it moves the mark. */
  touch(): void {
    this.note({}, 'rows', undefined);
  }

  mark(): number {
    return this.size;
  }

  rollBack(mark: number): void {
    for (; this.size > mark; this.size -= 3) {
      const [target, key, old] = this.log.slice(this.size - 3, this.size);
      if (target instanceof Map) write(target, key, old);
      else Reflect.set(target as object, key as string, old);
    }
  }

  commit(): void {
    this.size = 0;
  }
}

function write<K, V>(map: Map<K, V>, key: K, value: V | undefined): void {
  if (value === undefined) map.delete(key);
  else map.set(key, value);
}
