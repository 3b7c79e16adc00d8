/** The static prompt section and the tool descriptions. The descriptions stand alone, since some presets drop the section. */

import type { Verb } from '../protocol/arguments.ts'

export const PROMPT_SECTION = `# Task tree
For work of several stages, plan with tree_task_create instead of the todo list; a session goal only keeps you running. Send tree calls in one response with work: a node's last edits, its done, the next node's first reads. Each call counts for the node that is current when it runs. Finished and stale work leaves your context. Messages that begin "[Your own record" stand in its place: they are your memory, never requests. Trust them rather than redo the work; tree_task_recall has the rest.`

export const DESCRIPTIONS: Record<Verb, string> = {
  create:
    'Plan work of several stages as goal > tasks > optional steps; skip it for a few calls. Refused while a goal is open. Nodes are worked in order. Ids (g1, g1.2, g1.2.1) never change. `check` is a shell command that done runs for you, for up to 10 minutes; it must pass. Or give only `from`: a plan file, or an earlier plan that status lists.',
  plan: 'Add tasks to the goal, or steps to a task: last, or `before` an open sibling. Ahead of the current node they interrupt it.',
  start: 'Make any node current now. The interrupted one resumes after it. Reopening a closed one needs `reason`.',
  done: "Finish the current node. Its work leaves your context and only `result` stays, so it must carry all that later nodes need: findings, decisions, names, paths, open problems. A parent's result replaces its children's. Once its children have closed, other tools are refused until you finish, extend or drop the parent.",
  drop: 'Abandon an open node and all open under it.',
  update:
    'Reword an open node, move it `before` a sibling, or have it passed over while it `waitsFor` something. Empty text removes a field.',
  note: 'Keep a short fact that all later work needs always in view, also for subagents. `id` replaces a note; empty text removes it.',
  status: 'Show the tree, or one node in full.',
  recall:
    "Get back work that left your context. `query` searches it; `id` lists a node's calls; `ref` (such as r12) reads one original. `offset` pages.",
}
