/** The subcommands with which the person steers the plan and the run. */

import { runStatusOf } from '../../../machines/index.ts'
import { obstacleToWaking } from '../auto-continue.ts'
import { STEERED } from '../../text/command.ts'
import { previewMove, type Subcommand } from './subcommand.ts'

const closing = (verb: 'done' | 'drop'): Pick<Subcommand, 'accepts' | 'run'> => ({
  accepts: ({ id }) => id !== '',
  run(invocation) {
    previewMove(invocation)
    return STEERED[verb](invocation.line.id)
  },
})

export const STEERING: Record<string, Subcommand> = {
  done: { usage: 'done <id> <result>', about: 'finish a node that has no open children', ...closing('done') },
  drop: { usage: 'drop <id> [reason]', about: 'abandon a node and all that is open under it', ...closing('drop') },
  pause: {
    usage: 'pause',
    about: 'end the turn after the running tool',
    run: ({ state }) => STEERED.pause(runStatusOf(state.journal.run).busy),
  },
  stop: { usage: 'stop', about: 'send no more automatic rounds', run: () => STEERED.stop },
  resume: {
    usage: 'resume',
    about: 'lift a pause, stop or halt, and wake the model if work is left',
    run: ({ plugin, agent }) => STEERED.resume(obstacleToWaking(plugin, agent)),
  },
  reset: {
    usage: 'reset',
    about: 'end the plan and open the gate',
    run: (invocation) => STEERED.reset(previewMove(invocation)?.closed.at(-1)),
  },
}
