/** Tells which calls may only fetch again what a fold or trim took. It errs towards yes, and is bounded, plain JSON. */

import type { EntryOf } from '../host/entry.ts'

export interface Fetched {
  /** Hashes of the latest files, which are even, and commands, which are odd. Oldest first. */
  keys: number[]
  /** How many of them came before the last fold or trim. */
  taken: number
}

/** What one call asks for, or changes. */
export interface Fetch {
  readonly key: number
  /** A change moves a file's lines, so its key stands for a read of any of them. A read has that key here. */
  readonly anyLines: number | null
  readonly isChange: boolean
}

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

const isFile = (key: number): boolean => key % 2 === 0

/** Notes a call that has succeeded. After a change to any file, running a command again is new work. */
export function addFetch(fetched: Fetched, { key, isChange }: Fetch): void {
  if (isChange) {
    fetched.taken = fetched.keys.slice(0, fetched.taken).filter(isFile).length
    fetched.keys = fetched.keys.filter(isFile)
  }
  if (fetched.keys.includes(key)) return
  if (fetched.keys.push(key) <= MAX_KEYS) return
  // Half goes at once, which keeps the list short on average.
  fetched.keys.splice(0, MAX_KEYS / 2)
  fetched.taken = Math.max(0, fetched.taken - MAX_KEYS / 2)
}
