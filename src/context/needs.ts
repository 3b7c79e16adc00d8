/** Which of the calls in view the model still needs, and for how many more responses. */

import { basename } from 'node:path'
import { isWithin, openGoalOf } from '../../machines/index.ts'
import { textOf } from '../host/content.ts'
import type { FileUse } from '../host/entry.ts'
import { isReport, LASTING_TOOLS } from '../host/work-tools.ts'
import { filesNamedIn } from '../state/documents.ts'
import type { FileHistory } from '../state/fetches.ts'
import type { SessionState } from '../state/session-state.ts'
import { UNPLANNED, type Call, type Group } from '../state/units.ts'
import { quotedSize } from '../text/calls.ts'
import type { Foldable } from './blocks.ts'
import { guideReads } from './guides.ts'
import { ageOf, NAMING_RESPONSES, stayOf, type Use } from './keep-policy.ts'

/** The calls that must stay, each with the number of responses for which it must, as things stand. */
export type Needs = ReadonlyMap<Call, number>

/** Whether a use counts at all. `path` is empty for a call that uses no file. */
export type Counts = (use: Use, path: string) => boolean

const namesCache = new WeakMap<Group, readonly string[]>()

/** The latest response to name each file in its text or reasoning. */
function namedFiles(groups: readonly Group[]): Map<string, Group> {
  const named = new Map<string, Group>()
  for (const group of groups.slice(-NAMING_RESPONSES)) {
    if (!namesCache.has(group)) namesCache.set(group, filesNamedIn(textOf(group.said)))
    for (const name of namesCache.get(group) ?? []) named.set(name, group)
  }
  return named
}

/** What a call is to a file. A read or write that a later one covers is nothing. */
function useOf(call: Call, { does }: FileUse, file: FileHistory, isPlanned: boolean): Use | undefined {
  const view = file.views.find((each) => each.call === call)
  if (does !== 'read') return view || does === 'edit' ? 'change' : undefined
  if (!view) return undefined
  const since = (group: Group | undefined): boolean => group !== undefined && group.position >= call.group.position
  if (since(file.missed)) return file.hadChanged ? 'refreshed' : 'missed'
  if (since(file.changed)) return view.lines[0] === 1 && view.lines[1] === Infinity ? 'changedFile' : 'read'
  return isPlanned ? 'planned' : 'read'
}

/** The needs among the calls in some blocks. What is said once, a guide and the open goal's outline have no end. */
export function needsOf(state: SessionState, blocks: readonly Foldable[], counts: Counts = () => true): Needs {
  const { transcript, fetches, commitments, tree } = state
  const { responses, answers, groups } = transcript
  const patience = fetches.patienceAt(responses)
  const named = namedFiles(groups)
  const guides = new Set(guideReads(state))
  const goal = openGoalOf(tree)?.id ?? ''

  const left = (call: Call, use: Use | undefined, used = call.group, path = ''): number =>
    use && counts(use, path)
      ? stayOf(use, quotedSize(call), patience) - ageOf(responses - used.position, answers - used.answersBefore)
      : 0

  function leftForFile(call: Call, use: FileUse): number {
    const file = fetches.files.get(use.path)
    if (!file || call.outcome?.failed !== false) return 0
    const isPlanned =
      (call.owner === UNPLANNED || isWithin(call.owner, goal)) && call.group.position <= commitments.plannedAt(goal)
    const naming = named.get(basename(use.path).toLowerCase())
    const used = naming && naming.position > file.touched.position ? naming : file.touched
    return left(call, useOf(call, use, file, isPlanned), used, use.path)
  }

  function leftFor(call: Call): number {
    const isOutline = call.move?.type === 'create' && call.owner === goal
    if (isOutline || guides.has(call) || LASTING_TOOLS.has(call.name)) return Infinity
    if (call.files.length > 0) return Math.max(...call.files.map((use) => leftForFile(call, use)))
    return left(call, fetches.repeats.has(call) ? 'missed' : isReport(call) ? 'read' : undefined)
  }

  const needs = new Map<Call, number>()
  for (const { unit } of blocks) {
    for (const call of unit.calls) {
      const stay = leftFor(call)
      if (stay > 0) needs.set(call, stay)
    }
  }
  return needs
}
