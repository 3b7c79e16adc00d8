/** Tells which calls may only fetch again what a fold or trim took. It errs towards yes, and is bounded, plain JSON. */

import type { EntryOf } from '../host/entry.ts'

export interface Fetched {
  /** Hashes of the latest files, which are even, and commands, which are odd. Oldest first. */
  readonly keys: readonly number[]
  /** How many of them came before the last fold or trim. */
  readonly taken: number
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

/** A change moves a file's lines, so its key stands for a read of any of them. */
function keysOf({ files: [file], fetches }: EntryOf<'call'>): readonly [own?: number, anyLines?: number] {
  if (!file) return fetches === undefined ? [] : [hashOf(fetches) + 1]
  return file.does === 'read' ? [hashOf(file.path, file.lines[0]), hashOf(file.path)] : [hashOf(file.path)]
}

const isChange = ({ files: [file] }: EntryOf<'call'>): boolean => file !== undefined && file.does !== 'read'

/** After a change to any file, running a command again is new work. */
function withoutCommands({ keys, taken }: Fetched): Fetched {
  const isFile = (key: number): boolean => key % 2 === 0
  return { keys: keys.filter(isFile), taken: keys.slice(0, taken).filter(isFile).length }
}

/** Whether a call fetches again, and what is known after it. */
export function noteFetch(
  before: Fetched,
  entry: EntryOf<'call'>,
): { readonly again: boolean; readonly fetched: Fetched } {
  const [key, anyLines] = keysOf(entry)
  if (key === undefined) return { again: false, fetched: before }
  const known = isChange(entry) ? withoutCommands(before) : before
  const { keys, taken } = known
  const at = keys.indexOf(key)
  const again =
    !isChange(entry) && [at, anyLines ? keys.indexOf(anyLines) : -1].some((place) => place >= 0 && place < taken)
  if (at >= 0) return { again, fetched: known }
  // Half goes at once, which keeps the list short on average.
  const dropped = keys.length < MAX_KEYS ? 0 : MAX_KEYS / 2
  return {
    again,
    fetched: { keys: (dropped ? keys.slice(dropped) : keys).concat(key), taken: Math.max(0, taken - dropped) },
  }
}

export const afterReplace = (fetched: Fetched): Fetched => ({ keys: fetched.keys, taken: fetched.keys.length })
