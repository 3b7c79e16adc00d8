/** Tells which calls may only fetch again what a fold or trim took. It errs towards yes, and is bounded, plain JSON. */

import type { EntryOf } from '../host/entry.ts'

export interface Fetched {
  /** Hashes of the latest files, which are even, and commands, which are odd. Oldest first. */
  readonly keys: readonly number[]
  /** How many of them came before the last fold or trim. */
  readonly taken: number
}

/** What one call asks for, or changes. */
export interface Fetch {
  readonly key: number
  /** A change moves a file's lines, so its key stands for a read of any of them. A read has that key here. */
  readonly anyLines: number | null
  readonly isChange: boolean
}

export const nothingFetched: Fetched = { keys: [], taken: 0 }

/** The host stores this state every few seconds. */
const MAX_KEYS = 300
const MAX_HASHED = 200

/** An even number that fits a small integer, which an array is searched for fastest. */
function hashOf(text: string, seed = 0): number {
  let hash = seed
  for (let at = Math.max(0, text.length - MAX_HASHED); at < text.length; at += 1)
    hash = Math.imul(hash, 31) + text.charCodeAt(at)
  return (hash << 3) >> 2
}

export function fetchOf({ files, fetches }: EntryOf<'call'>): Fetch | null {
  const file = files[0]
  if (!file) return fetches === undefined ? null : { key: hashOf(fetches) + 1, anyLines: null, isChange: false }
  if (file.does !== 'read') return { key: hashOf(file.path), anyLines: null, isChange: true }
  return { key: hashOf(file.path, file.lines[0]), anyLines: hashOf(file.path), isChange: false }
}

function wasTaken({ keys, taken }: Fetched, key: number | null): boolean {
  const at = key === null ? -1 : keys.indexOf(key)
  return at >= 0 && at < taken
}

export const isAgain = (fetched: Fetched, { key, anyLines, isChange }: Fetch): boolean =>
  !isChange && (wasTaken(fetched, key) || wasTaken(fetched, anyLines))

/** After a change to any file, running a command again is new work. */
function withoutCommands({ keys, taken }: Fetched): Fetched {
  const isFile = (key: number): boolean => key % 2 === 0
  return { keys: keys.filter(isFile), taken: keys.slice(0, taken).filter(isFile).length }
}

/** Notes a call that has succeeded. */
export function withFetch(before: Fetched, { key, isChange }: Fetch): Fetched {
  const known = isChange ? withoutCommands(before) : before
  const { keys, taken } = known
  if (keys.includes(key)) return known
  if (keys.length < MAX_KEYS) return { keys: keys.toSpliced(keys.length, 0, key), taken }
  // Half goes at once, which keeps the list short on average.
  return { keys: [...keys.slice(MAX_KEYS / 2), key], taken: Math.max(0, taken - MAX_KEYS / 2) }
}

export const afterReplace = (fetched: Fetched): Fetched => ({ keys: fetched.keys, taken: fetched.keys.length })
