/** The pure fold from log entries to the files that each node changed. Summaries, status and the panel read it. */

import { findNode } from '../../machines/index.ts'
import { refusalIn } from '../host/content.ts'
import type { Entry, EntryOf } from '../host/entry.ts'
import { changedPaths } from '../host/file-tools.ts'
import { changerOf, isRejection, type Changer } from '../host/work-tools.ts'
import { GATE_OPENING } from '../protocol/contract.ts'
import { readFileChanges, RECORDS, type FileChanges } from '../protocol/records.ts'
import { valueAt, valuesWithin, withValue, type ByNode } from './by-node.ts'
import type { Journal } from './journal.ts'

/** Plain JSON. */
export interface ChangedFiles {
  /** Calls that have begun, and would add to what their node lists. */
  readonly begun: readonly { readonly id: string; readonly paths: readonly string[]; readonly changer?: Changer }[]
  readonly paths: ByNode<readonly string[]>
  /** What ran for each node that may have changed more than its `paths`. */
  readonly changers: ByNode<readonly Changer[]>
}

export const noChangedFiles: ChangedFiles = { begun: [], paths: {}, changers: {} }

/** The files that a node changed in its own work. */
export const ownFiles = ({ paths }: ChangedFiles, id: string): readonly string[] => valueAt(paths, id) ?? []

/** The files that a node and its descendants changed. */
export const filesWithin = ({ paths }: ChangedFiles, id: string): Set<string> => new Set(valuesWithin(paths, id).flat())

export const changersWithin = ({ changers }: ChangedFiles, id: string): Set<Changer> =>
  new Set(valuesWithin(changers, id).flat())

export const withoutNode = (files: ChangedFiles, id: string): ChangedFiles => ({
  ...files,
  paths: withValue(files.paths, id, () => []),
  changers: withValue(files.changers, id, () => []),
})

/** The changes that an entry records, if any. */
export const changesIn = (entry: Entry): FileChanges | undefined =>
  entry.type === 'record' && entry.id === RECORDS.files ? readFileChanges(entry.text) : undefined

const withAll = <T>(lists: ByNode<readonly T[]>, id: string, more: readonly T[]): ByNode<readonly T[]> =>
  withValue(lists, id, (listed = []) => [...new Set([...listed, ...more])])

function begin(files: ChangedFiles, entry: EntryOf<'call'>, { workingOn, pending }: Journal): ChangedFiles {
  const listed = pending.length > 0 ? [] : ownFiles(files, workingOn)
  const paths = changedPaths(entry.files).filter((path) => !listed.includes(path))
  return paths.length > 0 ? { ...files, begun: [...files.begun, { id: entry.call.id, paths }] } : files
}

function beginUnnamed(files: ChangedFiles, { call }: EntryOf<'call'>, { workingOn, pending }: Journal): ChangedFiles {
  const changer = changerOf(call)
  if (!changer) return files
  if (changer !== 'programs' && pending.length === 0 && valueAt(files.changers, workingOn)?.includes(changer))
    return files
  return { ...files, begun: [...files.begun, { id: call.id, paths: [], changer }] }
}

/** What a program does between its calls is done for each node that it passes. */
function pass(files: ChangedFiles, { program }: EntryOf<'call'>, owner: string): ChangedFiles {
  const changer = program && files.begun.find(({ id }) => id === program)?.changer
  return changer ? { ...files, changers: withAll(files.changers, owner, [changer]) } : files
}

/** A command that failed or was stopped may have changed files all the same. */
const wasRefused = ({ failed, content }: EntryOf<'result'>): boolean =>
  failed && (isRejection(content) || refusalIn(content).startsWith(GATE_OPENING))

function end(files: ChangedFiles, entry: EntryOf<'result'>, owner: string): ChangedFiles {
  const call = files.begun.find(({ id }) => id === entry.id)
  if (!call) return files
  const { paths, changers } = files
  return {
    begun: files.begun.filter((other) => other !== call),
    paths: call.changer || entry.failed ? paths : withAll(paths, owner, call.paths),
    changers: call.changer && !wasRefused(entry) ? withAll(changers, owner, [call.changer]) : changers,
  }
}

/**
 * Applies one entry. A call counts for the node in hand when its result is logged, since in a program its start may be
 * logged ahead of the move before it.
 */
export function trackFiles(files: ChangedFiles, entry: Entry, journal: Journal): ChangedFiles {
  if (entry.type === 'call')
    return (entry.files.length > 0 ? begin : beginUnnamed)(pass(files, entry, journal.workingOn), entry, journal)
  const changes = changesIn(entry)
  if (changes && (changes.node === journal.workingOn || findNode(journal.tree, changes.node)))
    return { ...files, paths: withAll(files.paths, changes.node, changes.paths) }
  if (files.begun.length === 0) return files
  if (entry.type === 'turnEnded') return { ...files, begun: [] }
  return entry.type === 'result' ? end(files, entry, journal.workingOn) : files
}
