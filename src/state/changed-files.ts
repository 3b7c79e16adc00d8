/** The pure fold from log entries to the files that each node changed. Summaries, status and the panel read it. */

import type { Entry, EntryOf } from '../host/entry.ts'
import { changedPaths } from '../host/file-tools.ts'
import { valueAt, valuesWithin, withValue, type ByNode } from './by-node.ts'
import type { Journal } from './journal.ts'

/** Plain JSON. */
export interface ChangedFiles {
  /** Calls that have begun to change a file which their node does not list yet. */
  readonly begun: readonly { readonly id: string; readonly paths: readonly string[] }[]
  readonly paths: ByNode<readonly string[]>
}

export const noChangedFiles: ChangedFiles = { begun: [], paths: {} }

/** The files that a node changed in its own work. */
export const ownFiles = ({ paths }: ChangedFiles, id: string): readonly string[] => valueAt(paths, id) ?? []

/** The files that a node and its descendants changed. */
export const filesWithin = ({ paths }: ChangedFiles, id: string): Set<string> => new Set(valuesWithin(paths, id).flat())

function begin(files: ChangedFiles, entry: EntryOf<'call'>, { workingOn, pending }: Journal): ChangedFiles {
  const listed = pending.length > 0 ? [] : ownFiles(files, workingOn)
  const paths = changedPaths(entry.files).filter((path) => !listed.includes(path))
  return paths.length > 0 ? { ...files, begun: [...files.begun, { id: entry.call.id, paths }] } : files
}

function end(files: ChangedFiles, entry: EntryOf<'result'>, owner: string): ChangedFiles {
  const call = files.begun.find(({ id }) => id === entry.id)
  if (!call) return files
  return {
    begun: files.begun.filter((other) => other !== call),
    paths: entry.failed
      ? files.paths
      : withValue(files.paths, owner, (listed = []) => [...new Set([...listed, ...call.paths])]),
  }
}

/**
 * Applies one entry. A call counts for the node in hand when its result is logged, since in a program its start may be
 * logged ahead of the move before it.
 */
export function trackFiles(files: ChangedFiles, entry: Entry, journal: Journal): ChangedFiles {
  if (entry.type === 'delegated') return noChangedFiles
  if (entry.type === 'call' && entry.files.length > 0) return begin(files, entry, journal)
  if (files.begun.length === 0) return files
  if (entry.type === 'turnEnded') return { ...files, begun: [] }
  return entry.type === 'result' ? end(files, entry, journal.workingOn) : files
}
