/** The pure fold from log entries to the files that each node changed. Summaries, status and the panel read it. */

import type { Entry } from '../host/entry.ts'
import { changedPaths } from '../host/file-tools.ts'
import { valueAt, valuesWithin, withValue, type ByNode } from './by-node.ts'

/** Plain JSON. */
export interface ChangedFiles {
  /** Calls that have begun to change a file which their node does not list yet. */
  readonly begun: readonly { readonly id: string; readonly owner: string; readonly paths: readonly string[] }[]
  readonly paths: ByNode<readonly string[]>
}

export const noChangedFiles: ChangedFiles = { begun: [], paths: {} }

/** The files that a node changed in its own work. */
export const ownFiles = ({ paths }: ChangedFiles, id: string): readonly string[] => valueAt(paths, id) ?? []

/** The files that a node and its descendants changed. */
export const filesWithin = ({ paths }: ChangedFiles, id: string): Set<string> => new Set(valuesWithin(paths, id).flat())

/** Applies one entry, whose calls count for the node `owner`. Returns the same object when nothing changes. */
export function trackFiles(files: ChangedFiles, entry: Entry, owner: string): ChangedFiles {
  if (entry.type === 'delegated') return noChangedFiles
  if (entry.type === 'turnEnded') return files.begun.length > 0 ? { ...files, begun: [] } : files
  if (entry.type === 'call' && entry.files.length > 0) {
    const paths = changedPaths(entry.files).filter((path) => !ownFiles(files, owner).includes(path))
    return paths.length > 0 ? { ...files, begun: [...files.begun, { id: entry.call.id, owner, paths }] } : files
  }
  if (entry.type !== 'result') return files
  const call = files.begun.find(({ id }) => id === entry.id)
  if (!call) return files
  const listed = [...new Set([...ownFiles(files, call.owner), ...call.paths])]
  return {
    begun: files.begun.filter((other) => other !== call),
    paths: entry.failed ? files.paths : withValue(files.paths, call.owner, listed),
  }
}
