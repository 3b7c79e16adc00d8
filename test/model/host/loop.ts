/**
 * A sketch of the host's agent loop around the auto-continue machine. Its graph holds the machine's paths that a
 * person, a model and another plugin can really produce. The plan is always at its goal's checkpoint.
 */

import { firstPair, sendPair } from '../machines/run.ts'

export const CAP = 2

/** A message in the inbox: the person's, another plugin's, or a round with its number. */
type Message = 'person' | 'plugin' | number

export interface Sketch {
  pair: typeof firstPair
  hasWork: boolean
  gated: boolean
  nextStep: Message[]
  nextTurn: Message[]
  /** Whether a response of the open turn hit the token limit. */
  truncated: boolean
}

/** The agent rests, and nothing holds it back. */
export const firstSketch: Sketch = {
  pair: firstPair,
  hasWork: true,
  gated: true,
  nextStep: [],
  nextTurn: [],
  truncated: false,
}

const REPLIES = ['model answers', 'model calls', 'model moves', 'model finishes', 'model fails', 'model is cut off']
const COMMANDS = ['stop', 'pause', 'resume', 'reset']
const isRound = (message) => typeof message === 'number'
const isBusy = ({ pair }: Sketch) => pair.flags.turn !== null

/** Actions that may also land as a turn ends, after the plugin has queued its round. */
const AS_TURN_ENDS = [['stop'], ['pause'], ['plugin queues', 'stop'], ['person queues']]

export function actionsIn(sketch: Sketch): string[][] {
  const { hasWork, gated, nextStep, nextTurn, pair } = sketch
  if (!hasWork) return isBusy(sketch) ? [['model answers']] : [['person queues'], ['resume'], ['person reopens']]
  const hasRoom = nextStep.length + nextTurn.length === 0
  const anyTime = [
    ...COMMANDS,
    ...(isBusy(sketch) ? [] : ['person drops and reopens']),
    ...(hasRoom || !isBusy(sketch) ? ['person queues', 'plugin queues'] : []),
  ]
  if (!isBusy(sketch)) return (nextStep.length + nextTurn.length > 1 ? ['person steers'] : anyTime).map((one) => [one])
  const inTurn = [
    ...REPLIES,
    'person presses Stop',
    ...(hasRoom ? ['person steers'] : []),
    ...(gated ? [pair.flags.refusals === 0 ? 'model is refused twice at once' : 'model is refused'] : []),
  ]
  const late = hasRoom ? AS_TURN_ENDS.map((actions) => ['model answers', ...actions]) : []
  return [...[...anyTime, ...inTurn].map((one) => [one]), ...late]
}

/** Plays one action, up to the next request or until the agent rests. */
export class Loop {
  readonly sketch: Sketch
  /** Each event that the machine was sent, with the state that it met. */
  readonly sent: [object, object][] = []
  /** The messages that opened a new request, if there is one. */
  opening: Message[] | undefined

  constructor(sketch: Sketch, [action, ...asTurnEnds]: string[]) {
    this.sketch = { ...sketch, nextStep: [...sketch.nextStep], nextTurn: [...sketch.nextTurn] }
    this.#act(action, asTurnEnds)
  }

  get obstacle() {
    const { hasWork, nextStep, nextTurn } = this.sketch
    return !hasWork ? 'no-work' : nextStep.length + nextTurn.length > 0 ? 'input-queued' : null
  }

  #tell(type, facts = {}): string[] {
    const event = { type, ...facts }
    this.sent.push([this.sketch.pair.run, event])
    const { pair, asks } = sendPair(this.sketch.pair, event)
    this.sketch.pair = pair
    return asks
  }

  #act(action, asTurnEnds: string[] = []): unknown {
    const { sketch } = this
    switch (action) {
      case 'person queues':
        return this.#send('person', 'nextTurn')
      case 'person steers':
        return this.#send('person', 'nextStep')
      case 'plugin queues':
        return this.#send('plugin', 'nextTurn')
      case 'person presses Stop':
        return this.#endTurn('stopPressed')
      case 'model fails':
        return this.#endTurn('turnFailed')
      case 'model is cut off':
        sketch.truncated = true
        this.#tell('tokenLimitHit')
        this.#tell('answered')
        return this.#stopResponding([])
      case 'model answers':
        this.#tell('answered')
        return this.#stopResponding(asTurnEnds)
      case 'model calls':
        return this.#call(['callPassed'])
      case 'model moves':
        sketch.gated = true
        return this.#call(['callPassed', 'treeMoved'])
      case 'model is refused':
        return this.#call(['gateRefused'])
      case 'model is refused twice at once':
        return this.#call(['gateRefused', 'gateRefused', 'callPassed'])
      case 'model finishes':
        sketch.hasWork = false
        return this.#call(['callPassed', 'treeMoved'])
      case 'person drops and reopens':
        this.#tell('treeMoved')
        return this.#act('person reopens')
      case 'person reopens':
        Object.assign(sketch, { hasWork: true, gated: false })
        this.#tell('treeMoved')
        return this.#tell('personOpenedGoal')
      case 'reset':
        this.#tell('reset')
        if (sketch.hasWork) this.#tell('treeMoved')
        sketch.hasWork = false
        return
      default: {
        const obstacle = sketch.hasWork ? null : 'no-work'
        const wakes = this.#tell(action).includes('wake') && this.#tell('wakeProposed', { obstacle }).length > 0
        if (wakes) this.#send(0, 'nextTurn')
      }
    }
  }

  #withdrawRounds() {
    this.sketch.nextTurn = this.sketch.nextTurn.filter((message) => !isRound(message))
  }

  #send(message: Message, queue: 'nextStep' | 'nextTurn') {
    this.sketch[queue].push(message)
    if (message === 'person') {
      this.#tell('personTyped')
      this.#withdrawRounds()
    }
    if (!isBusy(this.sketch)) this.#startTurn()
  }

  #call(outcomes: string[]) {
    for (const type of ['toolCalled', ...outcomes]) this.#tell(type)
    // The host ends a turn that has hit the token limit as soon as nothing steers it.
    if (this.sketch.truncated) this.#stopResponding([])
    else this.#step(this.sketch.nextStep.splice(0))
  }

  #stopResponding(asTurnEnds: string[]) {
    const { sketch } = this
    if (sketch.nextStep.length > 0) return this.#step(sketch.nextStep.splice(0))
    const [round] = this.#tell('turnStopping', { cap: CAP, obstacle: this.obstacle })
    if (round) sketch.nextTurn.push(Number(round.split(' ')[1]))
    for (const action of asTurnEnds) this.#act(action)
    this.#endTurn(sketch.truncated && 'tokenLimitHit', sketch.nextTurn.length > 0)
  }

  #startTurn() {
    this.#tell('turnStarted')
    this.#step([...this.sketch.nextStep.splice(0), ...this.sketch.nextTurn.splice(0, 1)])
  }

  #endTurn(how: string | false, startsNext = false) {
    if (how) this.#tell(how)
    this.#tell('turnEnded')
    this.sketch.truncated = false
    if (startsNext) this.#startTurn()
    else this.#withdrawRounds()
  }

  #step(claimed: Message[]) {
    const { sketch } = this
    const queue = sketch.nextTurn.includes('person') ? 'person' : sketch.nextTurn.length > 0 ? 'other' : 'empty'
    const facts = { withPerson: claimed.includes('person'), withRound: claimed.some(isRound), queue }
    const asks = this.#tell('stepProposed', facts)
    const others = claimed.filter((message) => !isRound(message))
    if (asks.includes('endTurn')) {
      sketch.nextStep = others
      return this.#endTurn(false, asks.includes('startQueuedTurn'))
    }
    this.opening = asks.includes('withdrawRound') ? others : claimed
    for (const message of this.opening) {
      if (isRound(message)) this.#tell('roundStarted', { round: message, cap: CAP })
      if (message !== 'person') continue
      sketch.gated = false
      this.#tell('personHeard')
    }
  }
}
