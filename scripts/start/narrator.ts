/** Tells a session as it happens. It replays the log with the plugin's own journal, so it shows what the plugin sees. */

import { styleText } from 'node:util'
import { findNode, levelOf, lineageOf, phaseOf, walk, type Phase, type TreeNode } from '../../machines/index.ts'
import { GATE_OPENING, isOwnTool, TOOLS } from '../../src/protocol/contract.ts'
import { refusalIn, textOf } from '../../src/host/content.ts'
import { decode, priceIn, type LogEvent } from '../../src/host/decode.ts'
import type { EntryOf, ToolCall } from '../../src/host/entry.ts'
import { subjectOf } from '../../src/host/work-tools.ts'
import type { Advance } from '../../src/state/journal.ts'
import { SessionState } from '../../src/state/session-state.ts'
import { count, firstLine, number } from '../../src/protocol/strings.ts'
import { CHECK_OPENING } from '../../src/text/check.ts'
import { phaseWord } from '../../src/text/node.ts'
import { dim, harmless, print } from './print.ts'

type Colour = Parameters<typeof styleText>[0]

const WIDTH = 104

const MARKS: Record<Phase, readonly [string, Colour]> = {
  pending: ['○', 'dim'],
  active: ['◐', 'reset'],
  current: ['▶', 'cyan'],
  interrupted: ['◑', 'magenta'],
  waiting: ['□', 'yellow'],
  checkpoint: ['◆', 'yellow'],
  finished: ['✓', 'green'],
  dropped: ['✗', 'dim'],
}

function tell(word: string, colour: Colour, text: string): void {
  print(`  ${styleText(colour, word.padEnd(8))} ${harmless(firstLine(text, WIDTH))}`)
}

/** A recall is shown with the first place that it found. */
function tellLook(call: ToolCall, reply: string): void {
  if (call.name !== TOOLS.recall) return tell('look', 'dim', `${call.name} ${subjectOf(call)}`)
  const query = subjectOf(call)
  const [heading = '', ...found] = reply.split('\n')
  tell('recall', 'blue', query)
  const hit = found.find((line) => query && line.includes(query))
  tell('', 'blue', hit ? `…${hit.slice(hit.indexOf(query))}` : heading)
}

/** The verdict, and the end of the output, which stands before the advice. */
function tellFailedCheck(refusal: string): void {
  const lines = refusal.slice(CHECK_OPENING.length).trim().split('\n')
  tell('check', 'red', lines[0])
  const advice = lines.findLastIndex((line) => line.includes(TOOLS.update))
  for (const line of lines.slice(2, advice).slice(-2)) tell('', 'red', line)
}

function treeRow(node: TreeNode): string {
  const [mark, colour] = MARKS[phaseOf(node)]
  const indent = '  '.repeat(lineageOf(node.id).length - 1)
  return `           ${indent}${styleText(colour, `${mark} ${node.id}`)} ${harmless(firstLine(node.title, WIDTH))}`
}

export class Narrator {
  readonly state = new SessionState()
  /** The calls that failed for another reason than a checkpoint or a check. */
  readonly failures: string[] = []
  readonly #calls = new Map<string, ToolCall>()
  #price = 0
  #treeIsDue = false

  take(event: LogEvent): void {
    this.#price = priceIn(event) ?? this.#price
    const entry = decode(event)
    if (!entry) return
    const { move } = this.state.take(entry)
    if (entry.type === 'call') this.#calls.set(entry.call.id, entry.call)
    else if (entry.type === 'replace') this.#tellFold(entry)
    else if (entry.type === 'result') this.#tellResult(entry, move)
    else if (entry.type === 'response' || entry.type === 'turnEnded') this.#showTreeIfDue()
  }

  #tellResult({ id, failed, content }: EntryOf<'result'>, move: Advance['move']): void {
    const call = this.#calls.get(id)
    this.#calls.delete(id)
    if (!call) return
    const [what, reply] = [`${call.name} ${subjectOf(call)}`, textOf(content)]
    if (move) return this.#tellMove(move, reply)
    if (!failed) return isOwnTool(call.name) ? tellLook(call, reply) : tell(call.name, 'dim', subjectOf(call))
    const refusal = refusalIn(content)
    if (refusal.startsWith(CHECK_OPENING)) return tellFailedCheck(refusal)
    const gated = refusal.startsWith(GATE_OPENING)
    if (!gated) this.failures.push(`${what}: ${reply}`)
    tell(gated ? 'refused' : 'failed', 'red', what)
    tell('', 'red', refusal.replace(/(?<="\.) .*/, ''))
  }

  #tellMove({ event, change }: NonNullable<Advance['move']>, reply: string): void {
    const node = 'id' in event ? findNode(this.state.tree, event.id) : undefined
    if (node?.outcome?.check === 'passed') tell('check', 'green', `The check of ${node.id} passed: ${node.check}`)
    if (node?.outcome) tell(phaseWord(node), 'green', `${node.id}: ${node.outcome.text}`)
    else tell('plan', 'cyan', reply)
    for (const id of change.interrupted) tell('', 'cyan', `${id} is interrupted, and will resume.`)
    this.#treeIsDue ||= !node || change.interrupted.length > 0 || (node.outcome !== null && levelOf(node) === 'goal')
  }

  #tellFold({ from, hidden, message }: EntryOf<'replace'>): void {
    const sizes = `${count(hidden.length, 'message')}, ${number(this.#price)} → ${count(message.tokens, 'token')}`
    if (typeof from === 'string') return tell('compact', 'magenta', `by DSH: ${sizes}`)
    const nodes = 'nodes' in from ? from.nodes[0] : 'node' in from ? from.node : ''
    tell(from.kind === 'digest' ? 'trim' : 'fold', 'magenta', `${nodes || 'outside the plan'}: ${sizes}`)
  }

  /** The tree is drawn when a goal is planned, when a node is interrupted, and when the goal has closed. */
  #showTreeIfDue(): void {
    const { goal } = this.state.tree
    if (this.#treeIsDue && goal) print('', ...[...walk(goal)].map(treeRow), '')
    this.#treeIsDue = false
  }
}

export const LEGEND = dim(
  '✓ done   ▶ current   ◐ in progress   ◑ interrupted   □ waiting   ◆ checkpoint   ○ pending   ✗ dropped',
)
