/** Carries out the person's moves on nodes: at once, or by way of a dialog where one takes words. */

import { useRef } from 'react'
import type { NodeView, Offers } from '../panel/views.ts'
import type { Intent } from './confirm.tsx'
import { isOffered, linesToPlace, linesToShift, type Action } from './model/moves.ts'
import { usePage } from './model/page.ts'
import { useCommand, type Commander } from './use-command.ts'

export interface Steering {
  readonly commander: Commander
  /** Does nothing if the move is not on offer. */
  readonly act: (action: Action, node: NodeView) => void
  /** Puts a node where one of its siblings stands. */
  readonly place: (id: string, target: string) => void
}

export function useSteering(onIntent: (intent: Intent) => void): Steering {
  const { ask } = usePage()
  const commander = useCommand()
  const queue = useRef<Promise<unknown>>(Promise.resolve())

  /** Keys come faster than answers, so each move waits for the one before and then asks what is possible. */
  function inTurn(id: string, move: (offers: Offers) => unknown): void {
    // The tab itself says so when the host does not answer.
    queue.current = queue.current.then(() =>
      ask('node', id).then(
        (offers) => offers && move(offers),
        () => {},
      ),
    )
  }

  const act: Steering['act'] = (action, { id, title }) =>
    inTurn(id, (offers) => {
      if (!isOffered(offers, id, action)) return undefined
      if (action === 'up' || action === 'down') return commander.run(...linesToShift(offers, id, action))
      if (action !== 'start') return onIntent({ kind: action, id, subject: title })
      return offers.moves.start?.needsWords
        ? onIntent({ kind: 'reopen', id, subject: title })
        : commander.run(`start ${id}`)
    })

  return {
    commander,
    act,
    place: (id, target) => inTurn(id, ({ order }) => commander.run(...linesToPlace(order, id, target))),
  }
}
