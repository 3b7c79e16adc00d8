/** The recall tool: search, list and read what has left the context. */

import { findNode, isWithin, nextGoalId } from '../../../machines/index.ts'
import { LIMITS, Refused } from '../../protocol/contract.ts'
import type { SessionState } from '../../state/session-state.ts'
import { callsPage, hitsPage, NOTHING_ASKED, originalPage, pastTheEnd, unknownRef } from '../../text/recall.ts'
import type { Spill } from '../../text/recall.ts'
import { moveRefusal } from '../../text/refusals.ts'
import { overLimit } from '../../protocol/limits.ts'
import type { Arguments } from '../../protocol/arguments.ts'
import { originalAt, searchable, spillsOf, type Scope } from './originals.ts'
import { search } from './search.ts'

/** Gives back `items`, and refuses an offset that lies past their end. */
function pageable<T extends { readonly length: number }>(items: T, offset: number): T {
  if (offset > 0 && offset >= items.length) throw new Refused(pastTheEnd(items.length))
  return items
}

function read(state: SessionState, ref: string, offset: number): string {
  const { calls, messages } = state.transcript
  const [, first, last] = /^r([1-9]\d{0,8})-r?(\d{1,9})$/.exec(ref) ?? []
  const range = first ? calls.slice(Number(first) - 1, Number(last)) : []
  if (range.length > 0) return callsPage(ref, pageable(range, offset), offset)
  const original = originalAt(state, ref)
  if (!original) throw new Refused(unknownRef(ref, calls.length, messages.length))
  pageable(original.text, offset)
  return originalPage(original, offset)
}

function find(state: SessionState, within: Scope, query: string, offset: number): string {
  const sources = [...searchable(state, within)].filter(({ text }) => text !== '')
  const found = pageable(search(sources, query, offset), offset)
  const isHit = ({ source }: Spill): number => Number(found.page.some((hit) => hit.source.ref === source.ref))
  const spills = offset === 0 ? spillsOf(state, within).sort((a, b) => isHit(b) - isHit(a)) : []
  return hitsPage(found, spills, offset)
}

/** Answers one call. A `ref` goes before a `query`, and an `id` beside a `query` narrows the search to that node. */
export function recall(state: SessionState, { query = '', id, ref, offset = 0 }: Arguments<'recall'>): string {
  if (ref) return read(state, ref, offset)
  const { tree, transcript } = state
  if (id && !findNode(tree, id) && id !== nextGoalId(tree))
    throw new Refused(moveRefusal({ reason: 'unknown-node', id }, tree))
  const within: Scope = (owner) => !id || isWithin(owner, id)
  if (query.length > LIMITS.query) throw new Refused(overLimit('The query', query.length, LIMITS.query, 'characters'))
  if (query.trim()) return find(state, within, query, offset)
  if (!id) throw new Refused(NOTHING_ASKED)
  const calls = transcript.calls.filter(({ group, owner }) => group.hidden && within(owner))
  return callsPage(id, pageable(calls, offset), offset)
}
