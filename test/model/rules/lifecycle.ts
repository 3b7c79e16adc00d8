/** What holds for one node, whatever state it is in and whatever it is sent. Each rule is true when it is kept. */

/** One transition, as the rest of the plugin can see it. */
export interface Seen {
  level: string
  event
  was: (tag: string) => boolean
  is: (tag: string) => boolean
  /** Whether the state is another one now. */
  moved: boolean
  /** The names of the actions, in order. */
  asks: string[]
}

const LEVELS_BELOW = { goal: 2, task: 1, step: 0 }
const REQUESTS = ['add', 'update', 'move', 'start', 'wait', 'complete', 'drop', 'makeWay']
const FOR_THE_PARENT = ['notifyParent', 'goFirst', 'queueUp']

const gains = ({ was, is }: Seen, tag) => !was(tag) && is(tag)
const loses = ({ was, is }: Seen, tag) => was(tag) && !is(tag)
const isRefused = ({ asks }: Seen) => asks.includes('refuse')

function mayFinish({ event, was }: Seen) {
  const isComplete = event.hasResult && ['none', 'closed'].includes(event.children)
  const mayAsk = event.by === 'person' ? was('open') : was('hasTurn') && event.checkMet
  return event.type === 'complete' && Boolean(isComplete && mayAsk)
}

export const LIFECYCLE: Record<string, (seen: Seen) => boolean> = {
  'a request is carried out or refused, and never ignored': ({ event, asks }) =>
    !REQUESTS.includes(event.type) || asks.length > 0,
  'a refusal is all that happens': (seen) => !isRefused(seen) || (!seen.moved && seen.asks.length === 1),
  'a node is ready, waiting, finished or dropped, and open in the first two': ({ is }) =>
    ['ready', 'waiting', 'finished', 'dropped'].filter(is).length === 1 &&
    is('open') === (is('ready') || is('waiting')),
  'nothing is added below a step': ({ level, event, asks }) =>
    !asks.includes('attachChildren') || event.levels <= LEVELS_BELOW[level],
  'a node finishes with a result and no open child; for the model, in its turn and with its check met': (seen) =>
    gains(seen, 'finished') === mayFinish(seen),
  'a node is owed a fold exactly as it closes, and has its outcome by then': (seen) =>
    loses(seen, 'open') === seen.asks.join().includes('recordOutcome,fold'),
  'a node that is dropped takes its children along': (seen) =>
    gains(seen, 'dropped') === seen.asks.includes('dropChildren'),
  'a closed node opens for a start with a reason, or with the parent that it was dropped with': (seen) =>
    seen.was('open') ||
    seen.is('open') ===
      Boolean(seen.event.hasReason || (seen.event.type === 'parentReopened' && seen.was('droppedWithParent'))),
  'an outcome is forgotten only if it was the drop of the parent': ({ was, asks }) =>
    !asks.includes('forgetOutcome') || was('droppedWithParent'),
  'only a ready node that is activated gets the turn, and it says so': (seen) =>
    gains(seen, 'hasTurn') === (seen.event.type === 'activate' && seen.was('ready') && !seen.was('hasTurn')) &&
    gains(seen, 'hasTurn') === seen.asks.includes('begin'),
  'a gate stands only at a checkpoint, which is current': ({ is }) =>
    (!is('gate') || is('checkpoint')) && (!is('checkpoint') || is('current')),
  'a parent hears when its child stops or starts being ready, unless the parent is the cause': (seen) =>
    seen.was('ready') === seen.is('ready') ||
    seen.event.type === 'parentReopened' ||
    seen.asks.some((ask) => FOR_THE_PARENT.includes(ask)),
}
