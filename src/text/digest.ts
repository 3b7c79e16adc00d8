/** The digest that stands for trimmed work, and the stub that stands for a part of folded work. */

import { currentNode, findNode, isWithin, lineageOf, type Tree } from '../../machines/index.ts'
import type { OwnMessage } from '../host/own-message.ts'
import { hasFailed } from '../host/shell.ts'
import { TOOLS } from '../protocol/contract.ts'
import { count, lines, list } from '../protocol/strings.ts'
import type { SessionState } from '../state/session-state.ts'
import { isInView, type Call, type Group, type Unit } from '../state/units.ts'
import { indexRow, pathFrom, quoteOf } from './calls.ts'
import { MAX_INDEX } from './index-budget.ts'
import { indexRows } from './index-rows.ts'
import { nameOf } from './node.ts'
import { OWN_RECORD } from './messages.ts'
import { planChanges } from './plan-changes.ts'

/** Most nodes take fewer responses than this, so a plan that has stood still for as long may have been forgotten. */
const STALLED_RESPONSES = 25

/** Said once in a trim, by its latest digest. */
function stallLine(
  { tree, transcript, commitments }: SessionState,
  groups: readonly Group[],
  listed: Set<string>,
): string {
  const [current, still] = [currentNode(tree), transcript.responses - commitments.lastMove]
  if (!current || still < STALLED_RESPONSES || (groups.at(-1)?.position ?? 0) <= commitments.lastMove) return ''
  const line = `The plan has not moved for ${still} responses. The current node is ${nameOf(current)}: if it is finished, call ${TOOLS.done}.`
  if (listed.has(line)) return ''
  listed.add(line)
  return line
}

const MAX_OUTDATED = 20

/** No edit shows what a command or a subagent did to a file, so a read of it, or its index, must not pass for current. */
function outdatedLine({ fetches, transcript }: SessionState, groups: readonly Group[]): string {
  const [first, last] = [groups[0]?.position ?? 0, groups.at(-1)?.position ?? 0]
  const isShown = (path: string): number => (fetches.files.get(path)?.views.some(({ call }) => isInView(call)) ? 1 : 0)
  const paths = [...fetches.outdated]
    .filter(([, { position }]) => first <= position && position <= last)
    .sort(([a], [b]) => isShown(b) - isShown(a))
    .map(([path]) => pathFrom(transcript.folder, path))
  return paths.length > 0
    ? `Changed or removed by commands or subagents, and not read since: ${list(paths, MAX_OUTDATED)}`
    : ''
}

/** The node with which a digest folds: that of its last work, or the one above it that has all other open nodes in it too. */
function ownerOf(tree: Tree, last: string, groups: readonly Group[]): string {
  const owners = [...new Set(groups.map(({ owner }) => owner))]
  const others = owners.filter((id) => findNode(tree, id)?.outcome === null && !isWithin(last, id))
  return lineageOf(last).findLast((above) => others.every((id) => isWithin(id, above))) ?? last
}

function callRangeOf(groups: readonly Group[]): { first: number; last: number } | undefined {
  const first = groups.find(({ calls }) => calls[0])?.calls[0]
  const last = groups.findLast(({ calls }) => calls[0])?.calls.at(-1)
  return first && last && { first: first.number, last: last.number }
}

const MAX_STUB_FILES = 5

/** A summary lists the files that a node changed. What it only read here, nothing else names. */
function filesRead(groups: readonly Group[], folder: string): string {
  const reads = groups
    .flatMap(({ calls }) => calls)
    .filter((call) => call.files[0]?.does === 'read' && !hasFailed(call, call.outcome))
  const latest = new Map(reads.map((call) => [call.files[0]?.path, call]))
  return list(
    [...latest.values()].map((call) => indexRow(call, folder)),
    MAX_STUB_FILES,
  )
}

/** Stands for a part of a node's work that is not next to its summary. */
export function stubMessage({ transcript }: SessionState, units: readonly Unit[], node: string): OwnMessage {
  const groups = transcript.groupsOf(units)
  const calls = callRangeOf(groups)
  return {
    label: { kind: 'stub', node },
    caption: `Work on ${node} folded`,
    text: lines(
      `${OWN_RECORD}: work on ${node}, folded${calls ? `: r${calls.first}-r${calls.last}` : ''}.]`,
      filesRead(groups, transcript.folder),
    ),
  }
}

/** `listed` holds the lines of the other digests in view, and gains those of this one. */
export function digestMessage(
  state: SessionState,
  units: readonly Unit[],
  quotes: readonly Call[],
  listed: Set<string>,
): OwnMessage {
  const groups = state.transcript.groupsOf(units)
  const calls = callRangeOf(groups)
  const range = calls ? `calls r${calls.first}-r${calls.last}` : 'earlier messages'
  const body = lines(
    ...indexRows(state, groups, { quotes, listed, budget: MAX_INDEX.digest }).map(({ text }) => text),
    planChanges(groups, state.tree),
    ...quotes.map((call) => quoteOf(call, state.transcript.folder)),
    outdatedLine(state, groups),
    stallLine(state, groups, listed),
  )
  return {
    label: {
      kind: 'digest',
      node: ownerOf(state.tree, units.at(-1)?.owner ?? '', groups),
      quotes: quotes.map(({ number }) => number),
    },
    caption: `Trimmed ${calls ? count(calls.last - calls.first + 1, 'earlier call') : range}`,
    text: body
      ? `${OWN_RECORD}: ${range}, trimmed to key lines. ${TOOLS.recall} has all by ref.]\n${body}`
      : `[Your own record: ${range}, trimmed]`,
  }
}
