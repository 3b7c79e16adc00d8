/** What an index can say of some responses: each file, command and remark, with its most telling lines. */

import { levelOf, findNode } from '../../machines/index.ts'
import { reasoningOf, refusalIn, wordsOf } from '../host/content.ts'
import { commandOf, hasFailed, printedIn } from '../host/shell.ts'
import { withoutPrefixes } from '../host/file-tools.ts'
import { isReport, isSearch, isWork, PROGRAM_TOOL, TODO_TOOL } from '../host/work-tools.ts'
import { TOOLS } from '../protocol/contract.ts'
import { firstLine } from '../protocol/strings.ts'
import type { SessionState } from '../state/session-state.ts'
import { isAnswer, type Call, type Group } from '../state/units.ts'
import { indexRow, likenessOf, pathFrom, refOf } from './calls.ts'
import { CHECK_OPENING } from './check.ts'
import { doingOf, linesOfFile, outputLines } from './file-lines.ts'
import { ALLOWANCE } from './index-budget.ts'
import { causeIn, declarationsIn, scanned, specificsIn, statedIn, writtenBy } from './key-lines.ts'

export interface Source {
  readonly kind: keyof typeof ALLOWANCE
  /** The position of its latest response. */
  readonly position: number
  readonly isFile?: boolean
  /** The node for which a file was last changed, or else read. */
  readonly owner?: string
  /** Its row, and the lines that stand under it: those to show first, and the rest. */
  read(): { readonly row: string; readonly first?: readonly string[]; readonly rest?: readonly string[] }
}

/** A shorter remark, such as "Good.", says nothing. */
const LEAST_REMARK = 20

function fileSource({ transcript, fetches }: SessionState, path: string, calls: readonly Call[]): Source {
  const lastChange = calls.findLast((call) => doingOf(call, path) !== 'read')
  return {
    kind: lastChange ? 'written' : 'read',
    position: calls.at(-1)?.group.position ?? 0,
    isFile: true,
    owner: (lastChange ?? calls.at(-1))?.owner,
    read() {
      const latest = new Map(calls.map((call) => [doingOf(call, path), refOf(call)]))
      const refs = [...latest].map(([does, ref]) => `${ref} ${does}`).join(', ')
      const since = fetches.outdated.has(path) ? ' (a command or subagent has changed it since)' : ''
      return {
        row: `${refs} ${pathFrom(transcript.folder, path)}${since}`,
        ...linesOfFile(path, calls, fetches.files.get(path)),
      }
    },
  }
}

function callSource(call: Call, folder: string): Source {
  const failed = hasFailed(call, call.outcome)
  const cause = failed || commandOf(call) ? causeIn(printedIn(outputLines(call)), failed) : undefined
  const written = call.program ? [] : writtenBy(scanned(commandOf(call) ?? ''))
  return {
    kind: (failed || cause) && call.files.length === 0 ? 'failure' : written.length > 0 ? 'written' : 'output',
    position: call.group.position,
    read() {
      const output = withoutPrefixes(outputLines(call))
      return {
        row: indexRow(call, folder),
        first: cause ? [cause, ...written] : written,
        rest: failed
          ? []
          : [...declarationsIn(output), ...(isReport(call) || isSearch(call) ? specificsIn(output) : [])],
      }
    },
  }
}

/** What the model said beside its calls. After a failure, that may be only in its reasoning. */
function remarkSource({ transcript }: SessionState, group: Group): Source {
  const { position, said, calls } = group
  return {
    kind: isAnswer(group) ? 'answer' : 'remark',
    position,
    read() {
      const [call] = calls
      if (!call) {
        const number = transcript.messages.findLast((message) => message.content === said)?.number
        return { row: `m${number} you answered: ${wordsOf(said)}` }
      }
      const followsFailure = transcript.groups[position - 2]?.calls.some((each) => hasFailed(each, each.outcome))
      const remark = statedIn(wordsOf(said) || (followsFailure ? reasoningOf(said) : ''))
      return { row: remark.length < LEAST_REMARK ? '' : `${refOf(call)}.said: ${remark}` }
    },
  }
}

/** The result of an earlier goal, whose summary has gone. */
function goalSource({ tree }: SessionState, { move, group }: Call): Source[] {
  const goal = move?.type === 'done' ? findNode(tree, move.id) : undefined
  if (!goal?.outcome || levelOf(goal) !== 'goal') return []
  const row = `${goal.id}.result, of "${firstLine(goal.title, 80)}": ${goal.outcome.text}`
  return [{ kind: 'answer', position: group.position, read: () => ({ row }) }]
}

/** A program is listed by the calls in it, and a move only if the check that it ran failed. */
function isListed(call: Call): boolean {
  if (call.name === PROGRAM_TOOL) return hasFailed(call, call.outcome)
  if (call.name === TOOLS.done) return refusalIn(call.outcome?.content ?? []).startsWith(CHECK_OPENING)
  return isWork(call) && call.name !== TODO_TOOL
}

/** The sources in some responses, oldest first, without the calls that are quoted. Of two alike, the later stands for both. */
export function sourcesOf(state: SessionState, groups: readonly Group[], quotes: readonly Call[]): Source[] {
  const { folder } = state.transcript
  const calls = groups.flatMap((group) => group.calls).filter((call) => !quotes.includes(call))
  const byKind = Object.groupBy(calls.filter(isListed), (call) =>
    call.files.length > 0 && !hasFailed(call, call.outcome) ? 'file' : 'other',
  )
  const uses = (byKind.file ?? []).flatMap((call) => call.files.map(({ path }) => ({ path, call })))
  const files = [...Map.groupBy(uses, ({ path }) => path)].map(([path, own]) =>
    fileSource(
      state,
      path,
      own.map(({ call }) => call),
    ),
  )
  const others = new Map(byKind.other?.map((call) => [likenessOf(call), call]))
  return [
    ...groups.map((group) => remarkSource(state, group)),
    ...files,
    ...[...others.values()].map((call) => callSource(call, folder)),
    ...calls.flatMap((call) => goalSource(state, call)),
  ].sort((a, b) => a.position - b.position)
}
