/** The subcommands with which the person steers the plan and the run. */

import { isVisible, openGoalOf } from '../../../machines/index.ts'
import { Refused } from '../../protocol/contract.ts'
import { STEERING_MOVES, type SteeringVerb } from '../../protocol/steering-moves.ts'
import { movedReply, notTheOpenGoal, personRefusal, STEERED } from '../../text/command.ts'
import { obstacleToWaking, wouldWake } from '../auto-continue.ts'
import { preview } from '../preview.ts'
import { statusNow } from '../live-status.ts'
import { previewMove, type Subcommand } from './subcommand.ts'

/** A move of one node. Unless the words after the id `mayLack`, the usage is shown without them. */
const moving = (verb: SteeringVerb, words: string, about: string, mayLack = false): Subcommand => ({
  usage: `${verb} ${words}`,
  about,
  accepts: ({ id, text }) => id !== '' && (mayLack || isVisible(text)),
  run({ state: { tree }, line: { id, text } }) {
    const event = STEERING_MOVES[verb](id, text)
    return movedReply(verb, event, preview(tree, event, personRefusal))
  },
})

export const STEERING: Record<string, Subcommand> = {
  add: moving('add', '<parent id> <title>', 'add a task or a step, last'),
  insert: moving('insert', '<before id> <title>', 'add a task or a step before another'),
  rename: moving('rename', '<id> <title>', 'give a node another title'),
  move: moving('move', '<id> <before id>', 'put a node before one of its siblings'),
  start: moving('start', '<id> [reason]', 'make a node current now; a closed one reopens, and needs the reason', true),
  wait: moving('wait', '<id> <reason>', 'pass over a node until it is started'),
  done: moving('done', '<id> <result>', 'finish a node that has no open children', true),
  drop: moving('drop', '<id> [reason]', 'abandon a node and all that is open under it', true),
  pause: {
    usage: 'pause',
    about: 'end the turn after the response in hand and its calls',
    run: ({ plugin, agent }) => STEERED.pause(statusNow(plugin, agent, { type: 'pause' })),
  },
  stop: {
    usage: 'stop',
    about: 'send no more automatic rounds',
    run: ({ plugin, agent }) => STEERED.stop(statusNow(plugin, agent, { type: 'stop' })),
  },
  resume: {
    usage: 'resume',
    about: 'lift a pause, stop or halt, and wake the model if work or an answer is left',
    run: ({ plugin, agent }) => STEERED.resume(wouldWake(plugin, agent) ? null : obstacleToWaking(plugin, agent)),
  },
  reset: {
    usage: 'reset [goal id]',
    about: 'end the plan and open the gate; with an id, only if that is the open goal',
    accepts: ({ text }) => text === '',
    run(invocation) {
      const [{ id }, open] = [invocation.line, openGoalOf(invocation.state.tree)]
      if (id && id !== open?.id) throw new Refused(notTheOpenGoal(id, open))
      return STEERED.reset(previewMove(invocation)?.closed.at(-1))
    },
  },
}
