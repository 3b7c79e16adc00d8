/** The sample's replies as a model without the plugin gives them. They are derived, so that the work is the same. */

import { emptyTree, findNode, phaseOf, stepTree, walk, type Tree, type TreeEvent } from '../../machines/index.ts'
import { isOwnTool } from '../../src/protocol/contract.ts'
import { meaningOfCall, moveVerbOf } from '../../src/protocol/moves.ts'
import { call, together, type Reply, type ScriptedCall } from '../dsh/script.ts'
import { run, SAMPLE_REPLIES, TOO_EARLY } from './sample.ts'

const STATUSES = { finished: 'completed', current: 'in_progress' }

const todoList = ({ goal }: Tree): Reply =>
  call('todo_write', {
    todos: [...walk(goal!)]
      .filter(({ children }) => children.length === 0)
      .map((node) => ({ content: node.title, status: STATUSES[phaseOf(node)] ?? 'pending' })),
  })

function moveOf({ name, args }: ScriptedCall): TreeEvent | undefined {
  const verb = moveVerbOf(name)
  return verb && (meaningOfCall(verb, JSON.stringify(args), 'Created goal g1').tree as TreeEvent)
}

/** The model runs each check itself, keeps a todo list beside its work in place of the plan, and needs no recall. */
function* withoutPlugin(replies: readonly Reply[]): Generator<Reply> {
  let tree = emptyTree
  for (const reply of replies) {
    const before = tree
    const work: Reply[] = []
    for (const each of reply.calls ?? []) {
      const move = moveOf(each)
      const check = move?.type === 'done' && findNode(tree, move.id)?.check
      if (check) work.push(run(check))
      if (!isOwnTool(each.name)) work.push({ calls: [each] })
      if (move && reply !== TOO_EARLY) tree = stepTree(tree, move).tree
    }
    yield reply.calls ? together(...work, ...(tree === before ? [] : [todoList(tree)])) : reply
  }
}

export const STOCK_REPLIES: readonly Reply[] = [...withoutPlugin(SAMPLE_REPLIES)]
