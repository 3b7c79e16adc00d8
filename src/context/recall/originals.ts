/** The texts that recall can reach, and the refs that name them. Each is read from the log when it is asked for. */

import { findNode, goalsOf, walk, type Tree, type TreeNode } from '../../../machines/index.ts'
import { TOOLS } from '../../protocol/contract.ts'
import { textOf } from '../../host/content.ts'
import { spillFilesIn } from '../../host/spill.ts'
import type { SessionState } from '../../state/session-state.ts'
import type { Call, Spoken } from '../../state/units.ts'
import { argumentsText, refOf } from '../../text/calls.ts'
import { historyText } from '../../text/node.ts'
import { rowsOf } from '../../text/outline.ts'
import type { CallPart, NodePart, Original, Spill } from '../../text/recall.ts'

/** Whether a node's work is asked for. */
export type Scope = (id: string) => boolean

/** `r12` is a call's result and `r12.args` its arguments. `r12.said` is the text of the response that it opens. */
const CALL_PARTS = {
  result: (call: Call): string => textOf(call.outcome?.content ?? []),
  args: argumentsText,
  said: (call: Call): string => (call.group.calls[0] === call ? textOf(call.group.said) : ''),
}

const NODE_PARTS = {
  result: (node: TreeNode): string => node.outcome?.text ?? '',
  title: (node: TreeNode): string => node.title,
  detail: (node: TreeNode): string => node.detail,
  wait: (node: TreeNode): string => node.waitsFor,
  history: historyText,
  outline: (node: TreeNode): string => [...rowsOf(node)].join('\n'),
}

const partOfCall = (tree: Tree, call: Call, part: CallPart): Original => ({
  ref: part === 'result' ? refOf(call) : `${refOf(call)}.${part}`,
  text: CALL_PARTS[part](call),
  call,
  part,
  owner: findNode(tree, call.owner)?.id,
})

const partOfNode = (node: TreeNode, part: NodePart): Original => ({
  ref: `${node.id}.${part}`,
  text: NODE_PARTS[part](node),
  node,
  part,
})

const wordsOf = (message: Spoken): Original => ({ ref: `m${message.number}`, text: textOf(message.content), message })

/** The original that a ref names, if there is one. */
export function originalAt({ tree, transcript }: SessionState, ref: string): Original | undefined {
  const [, number, callPart = 'result'] = /^r(\d+)(?:\.(result|args|said))?$/.exec(ref) ?? []
  const call = transcript.calls[Number(number) - 1]
  if (call) return partOfCall(tree, call, callPart as CallPart)
  const message = transcript.messages[Number(/^m(\d+)$/.exec(ref)?.[1]) - 1]
  if (message) return wordsOf(message)
  const [, id = '', nodePart = 'result'] =
    /^(g[\d.]*\d)(?:\.(result|title|detail|wait|history|outline))?$/.exec(ref) ?? []
  const node = findNode(tree, id)
  return node && partOfNode(node, nodePart as NodePart)
}

/** The parts of a call that hold something of their own. The tree has the words of an accepted tree call. */
function searchedParts({ name, outcome }: Call): CallPart[] {
  if (name === TOOLS.recall || name === TOOLS.status) return ['said']
  const inTree = outcome?.failed === false && (name === TOOLS.done || name === TOOLS.drop)
  return inTree ? ['said'] : ['result', 'args', 'said']
}

/** All that a search looks through: the plan's texts, then the messages and calls that left the context, newest first. */
export function* searchable({ tree, transcript }: SessionState, within: Scope): Generator<Original> {
  for (const goal of goalsOf(tree).toReversed()) {
    for (const node of walk(goal)) {
      if (within(node.id))
        for (const part of ['result', 'title', 'detail', 'wait', 'history'] as const) yield partOfNode(node, part)
    }
  }
  for (const message of transcript.messages.toReversed()) {
    if (message.hidden && within(message.owner)) yield wordsOf(message)
  }
  for (const call of transcript.calls.toReversed()) {
    if (call.group.hidden && within(call.owner))
      for (const part of searchedParts(call)) yield partOfCall(tree, call, part)
  }
}

/** The outputs of which the host logged only a part, newest first. The rest is out of view even while the part is in it. */
export const spillsOf = ({ tree, transcript }: SessionState, within: Scope): Spill[] =>
  transcript.calls
    .toReversed()
    .filter((call) => within(call.owner) && searchedParts(call).includes('result'))
    .flatMap((call) =>
      spillFilesIn(CALL_PARTS.result(call)).map((file) => ({ source: partOfCall(tree, call, 'result'), file })),
    )
