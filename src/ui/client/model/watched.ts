/** A value whose changes can be listened to. */

export interface Watched<T> {
  readonly get: () => T
  set(this: void, value: T): void
  readonly subscribe: (listener: () => void) => () => void
}

export function watched<T>(value: T): Watched<T> {
  const listeners = new Set<() => void>()
  return {
    get: () => value,
    set(next) {
      value = next
      for (const listener of listeners) listener()
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  }
}
