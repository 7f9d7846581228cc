import { useLayoutEffect, useState } from "preact/hooks";

/** A value outside the component tree. */
export class Store<T> {
  readonly listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T) {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  /** Calls `listener` with each new value, until `signal` aborts. */
  listen(listener: (value: T) => void, signal: AbortSignal) {
    this.listeners.add(listener);
    signal.addEventListener("abort", () => this.listeners.delete(listener));
  }
}

export function useStore<T>(store: Store<T>): T {
  const [value, setValue] = useState(store.value);
  useLayoutEffect(() => {
    setValue(store.value);
    store.listeners.add(setValue);
    return () => void store.listeners.delete(setValue);
  }, [store]);
  return value;
}
