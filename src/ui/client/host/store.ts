/** A value outside React that components follow. */

import { useSyncExternalStore } from 'react'
import { watched, type Watched } from '../model/watched.ts'

export interface Store<T> extends Watched<T> {
  readonly use: () => T
}

export function storeOf<T>(value: T): Store<T> {
  const store = watched(value)
  return { ...store, use: () => useSyncExternalStore(store.subscribe, store.get) }
}
