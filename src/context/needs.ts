/** Which of the calls in view the model still needs, and for how many more responses. */

import { basename } from 'node:path'
import { isWithin, openGoalOf } from '../../machines/index.ts'
import { hasAttachment, textOf } from '../host/content.ts'
import { isReport, LASTING_TOOLS } from '../host/work-tools.ts'
import { filesNamedIn } from '../state/documents.ts'
import type { FileHistory } from '../state/fetches.ts'
import type { SessionState } from '../state/session-state.ts'
import type { Call, Group } from '../state/units.ts'
import { quotedSize } from '../text/calls.ts'
import type { Foldable } from './blocks.ts'
import { ageOf, stayOf, type Use } from './keep-policy.ts'

/** The calls that must stay, each with the number of responses for which it must, as things stand. */
export type Needs = ReadonlyMap<Call, number>

/** The most that is kept of the guides that the person named. */
export const MAX_GUIDE_TOKENS = 10_000
/** A file counts as used when one of these latest responses names it. */
const NAMING_RESPONSES = 8
/** A response stays as it is unless quoting its needed calls would save this share of it, and this many tokens. */
const LEAST_SAVING = { share: 1 / 3, tokens: 100 }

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

/** The reads of the person's guides that fit the bound, the latest guide first. */
export function guideReads({ commitments, fetches }: SessionState): Call[] {
  let left = MAX_GUIDE_TOKENS
  return [...commitments.guides].toReversed().flatMap((path) => {
    const reads = fetches.files.get(path)?.views.map(({ call }) => call) ?? []
    const size = reads.reduce((sum, call) => sum + quotedSize(call), 0)
    if (size > left) return []
    left -= size
    return reads
  })
}

function useOf(call: Call, does: string, { missed, changed, views }: FileHistory, plannedAt: number): Use | undefined {
  if (does !== 'edit' && !views.some((view) => view.call === call)) return undefined
  if (does !== 'read') return 'changed'
  if (missed && missed.position >= call.group.position) return 'missed'
  if (changed && changed.position >= call.group.position) return 'changed'
  return call.group.position <= plannedAt ? 'planned' : 'read'
}

/** The needs among some calls in view. With `only`, a file is needed for its use only if that says so. */
export function needsOf(
  state: SessionState,
  calls: readonly Call[],
  only?: (use: Use, path: string) => boolean,
): Needs {
  const { transcript, fetches, tree } = state
  const { responses, answers, groups } = transcript
  const patience = fetches.patienceAt(responses)
  const named = namedFiles(groups)
  const lasting = new Set(guideReads(state))
  const goal = openGoalOf(tree)?.id
  const left = (use: Use, call: Call, used: Group): number =>
    stayOf(use, quotedSize(call), patience) - ageOf(responses - used.position, answers - used.answersBefore)

  function stayLeft(call: Call): number {
    if (lasting.has(call) || LASTING_TOOLS.has(call.name)) return Infinity
    if (call.move?.type === 'create' && call.owner === goal) return Infinity
    if (fetches.repeats.has(call)) return left('missed', call, call.group)
    if (isReport(call) && !only) return left('read', call, call.group)
    const stays = call.files.map(({ path, does }) => {
      const file = fetches.files.get(path)
      const use =
        file &&
        call.outcome?.failed === false &&
        useOf(call, does, file, goal && isWithin(call.owner, goal) ? state.commitments.plannedAt(goal) : 0)
      if (!use || only?.(use, path) === false) return 0
      const naming = named.get(basename(path).toLowerCase())
      return left(use, call, naming && naming.position > file.touched.position ? naming : file.touched)
    })
    return Math.max(0, ...stays)
  }

  const needs = new Map<Call, number>()
  for (const call of calls) {
    const stay = stayLeft(call)
    if (stay > 0) needs.set(call, stay)
  }
  return needs
}

/** The size of the calls in a block that are needed. */
export const neededTokens = ({ unit }: Foldable, needs: Needs): number =>
  unit.calls.reduce((sum, call) => (needs.has(call) ? sum + quotedSize(call) : sum), 0)

/** Whether a response stays as it is for the calls in it. Otherwise the message that replaces it quotes those. */
export function staysWhole(block: Foldable, needs: Needs): boolean {
  const needed = block.unit.kind === 'group' ? neededTokens(block, needs) : 0
  if (needed === 0) return false
  const unquotable = block.unit.calls.some((call) => needs.has(call) && hasAttachment(call.outcome?.content ?? []))
  return unquotable || block.tokens - needed < Math.max(LEAST_SAVING.tokens, LEAST_SAVING.share * block.tokens)
}

/**
 * Adds the changes made to a file since a read or write of it that stays, so that no file is in view as it no longer
 * is. `mayGo` tells the blocks that are about to be replaced, unless a need keeps them.
 */
export function withLaterChanges(
  needs: Needs,
  blocks: readonly Foldable[],
  mayGo: (block: Foldable) => boolean,
): Needs {
  const all = new Map(needs)
  const shown = new Map<string, number>()
  for (const block of blocks) {
    const calls = block.unit.calls.filter(({ files, outcome }) => files.length > 0 && outcome?.failed === false)
    if (calls.length === 0) continue
    const note = (call: Call, stay: number): void => {
      for (const { path, does } of call.files)
        if (does !== 'edit') shown.set(path, Math.max(stay, shown.get(path) ?? 0))
    }
    for (const call of calls) {
      const stay = Math.max(
        all.get(call) ?? 0,
        ...call.files.map(({ path, does }) => (does === 'read' ? 0 : (shown.get(path) ?? 0))),
      )
      if (stay > 0) all.set(call, stay)
      if (stay > 0) note(call, stay)
    }
    if (!mayGo(block) || staysWhole(block, all)) for (const call of calls) note(call, 1)
  }
  return all
}
