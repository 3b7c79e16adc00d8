/** The model's tools. A tool validates and previews, and changes nothing: its logged result is the commit. */

import { findNode, openGoalOf, type TreeEvent } from '../../machines/index.ts'
import { Refused } from '../protocol/contract.ts'
import { addTool } from '../host/hooks.ts'
import { keepLogOrder } from '../host/log-order.ts'
import { isWritable } from '../host/session.ts'
import { MOVES } from '../protocol/moves.ts'
import { unseenFailures } from '../state/failed-work.ts'
import type { SessionState } from '../state/session-state.ts'
import { passCheck, type Caller } from './check.ts'
import { createFrom, offerPlans } from './create-from.ts'
import { tryNote } from './notes.ts'
import type { Plugin } from './plugin.ts'
import { preview } from './preview.ts'
import { recall } from '../context/recall/index.ts'
import { lines } from '../protocol/strings.ts'
import { withNotes } from '../text/notebook.ts'
import { nodeInFull, outlineOf } from '../text/outline.ts'
import { badArguments, moveRefusal, NO_SESSION, wayOn, workFailed } from '../text/refusals.ts'
import { moveReply, NO_FOLDING } from '../text/replies.ts'
import { readArguments, readFrom, type Arguments, type Verb } from '../protocol/arguments.ts'
import { DEFINITIONS } from '../text/definitions.ts'

const move = ({ tree }: SessionState, event: TreeEvent): string =>
  moveReply(tree, event, preview(tree, event, moveRefusal))

const HANDLERS: { [V in Verb]: (state: SessionState, args: Arguments<V>, caller: Caller) => string | Promise<string> } =
  {
    create: (state, args) => move(state, MOVES.create(args, false)),
    plan: (state, args) => move(state, MOVES.plan(args)),
    update: (state, args) => move(state, MOVES.update(args)),
    start: (state, args) => move(state, MOVES.start(args)),
    drop: (state, args) => move(state, MOVES.drop(args)),
    async done(state, args, caller) {
      const event = MOVES.done(args)
      // The move is tried before the check, so that no run is wasted, and after it, as the person may move meanwhile.
      const reply = move(state, event)
      const failures = unseenFailures(state.transcript, args.id)
      if (failures.length > 0) throw new Refused(workFailed(args.id, failures))
      const node = findNode(state.tree, args.id)
      if (!node?.check) return reply
      await passCheck(caller, node)
      return move(state, event)
    },
    note: ({ journal }, args) => tryNote(journal.notebook, { ...args, by: 'model' }),
    async status(state, { id }, caller) {
      const { tree } = state
      if (!id) {
        const plans = lines(outlineOf(tree, 'model'), !openGoalOf(tree) && (await offerPlans(caller)))
        return withNotes(plans, state.journal.notebook)
      }
      const node = findNode(tree, id)
      if (!node) throw new Refused(moveRefusal({ reason: 'unknown-node', id }, tree))
      return nodeInFull(node, state.tracesOf(id), 'model')
    },
    recall,
  }

/** Answers one call. Every refusal ends by naming the current node and the call that moves it on. */
async function run<V extends Verb>(verb: V, input: unknown, state: SessionState, caller: Caller): Promise<string> {
  try {
    const from = verb === 'create' ? readFrom(input) : undefined
    if (from) return await createFrom(state, from, caller)
    const read = readArguments(verb, input)
    if ('problem' in read) throw new Refused(badArguments(verb, read.problem))
    return await HANDLERS[verb](state, read.value, caller)
  } catch (error) {
    if (error instanceof Refused) throw new Refused(lines(error.message, wayOn(state.tree)))
    caller.plugin.faults.report(caller.agent.session, 'running a tool', error)
    throw error
  }
}

export function mountTools(plugin: Plugin): void {
  const { ctx, sessions } = plugin
  keepLogOrder(ctx)
  for (const [verb, tool] of DEFINITIONS) {
    addTool(ctx, tool, async (input, agent, running) => {
      if (!agent) throw new Refused(NO_SESSION)
      const reply = await run(verb, input, sessions.stateOf(agent.session), { plugin, agent, running })
      const warns = (verb === 'create' || verb === 'status') && !isWritable(agent.session)
      return warns ? lines(reply, NO_FOLDING) : reply
    })
  }
}
