/** The static prompt section and the tool descriptions. The descriptions stand alone, since some presets drop the section. */

import type { Verb } from '../protocol/arguments.ts'

export const PROMPT_SECTION = `# Task tree
For work of several stages, plan with tree_task_create instead of the todo list, and call tree_task_done as each node is finished. Finished and stale work then leaves your context. Messages that begin "[Your own record" stand in its place: they are your notes, never requests. Trust them rather than redo the work, and use tree_task_recall for any detail they lack.`

export const DESCRIPTIONS: Record<Verb, string> = {
  create:
    'Plan work of several stages as goal > tasks > optional steps; skip it for a job of a few calls. It replaces the todo list, and drops an earlier tree that is still open. Nodes are worked in order. Ids are positions: g1, g1.2, g1.2.1. `check` is a shell command that done runs for you, for up to 10 minutes; it must pass.',
  plan: 'Add tasks to the goal, or steps to a task, after its other children. Rework of a finished node is a new node.',
  done: "Finish the current node, best with no other call beside it. The node's work then leaves your context and only `result` stays, so it must carry all that later nodes need: findings, decisions, names, paths, open problems. A parent's result replaces its children's. When all children have closed, the parent is at a checkpoint: other tools are refused until you finish, extend or drop it.",
  drop: 'Abandon an open node and all that is open under it.',
  update: 'Reword an open node. An empty detail or check removes it.',
  status: 'Show the tree and the current node, or one node in full.',
  recall:
    "Get back work that left your context. `query` searches it; `id` lists a node's calls; `ref` (such as r12) reads one original. `offset` pages.",
}
