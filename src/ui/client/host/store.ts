/** A value outside React that components follow. */

import { useSyncExternalStore } from 'react'

export interface Store<T> {
  readonly set: (value: T) => void
  readonly use: () => T
}

export function storeOf<T>(value: T): Store<T> {
  const listeners = new Set<() => void>()
  function subscribe(listener: () => void): () => void {
    listeners.add(listener)
    return () => listeners.delete(listener)
  }
  return {
    set(next) {
      value = next
      for (const listener of listeners) listener()
    },
    use: () => useSyncExternalStore(subscribe, () => value),
  }
}
