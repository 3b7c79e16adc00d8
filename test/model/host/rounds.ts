/** Drives the auto-continue machine's paths through the real host, and compares each request with the sketch's. */

import assert from 'node:assert/strict'
import { setImmediate } from 'node:timers/promises'
import { autoContinueMachine, initialActivity, liveStatusOf, transitionActivity } from '../../../machines/index.ts'
import { runLine } from '../../../src/text/command.ts'
import { fromPerson, fromPlugin } from '../../support/chat.ts'
import { call, create, done, drop, say, status, together, update, type Reply } from '../../../scripts/dsh/script.ts'
import { Coverage } from '../graph/coverage.ts'
import { eventsTo, explore, failure } from '../graph/explore.ts'
import { figures } from '../graph/report.ts'
import { statusBy } from '../rules/continuing.ts'
import { actionsIn, CAP, firstSketch, Loop, type Sketch } from './loop.ts'
import { Witness } from './witness.ts'

const edit = call('edit')
const REPLIES: Record<string, Reply> = {
  'model answers': say('So far, so good.'),
  'model calls': status(),
  'model moves': update('g1', { detail: 'Reworded' }),
  'model fails': { error: 'SERVER' },
  'model is cut off': { text: 'And then', truncated: true },
  'model is refused': edit,
  'model is refused twice at once': together(edit, edit, status()),
  'model finishes': done('g1'),
}

const COMMANDS = { 'person reopens': ['start g1 Again.'], 'person drops and reopens': ['drop g1', 'start g1 Again.'] }

/** A message that opens a request, as the sketch spells it. The plugin's other messages are left out. */
function sketchOf({ id, source }) {
  if (id.startsWith('task-tree:round:')) return Number.parseInt(id.split(':')[2])
  return id.startsWith('task-tree:') ? [] : source.kind === 'user' ? 'person' : 'plugin'
}

/** A chat whose model waits for each reply until it is given one. */
class Puppet {
  chat
  /** What to do as the turn ends, after the plugin has had its say. */
  asTurnEnds: string[] = []
  #opening: unknown[] | undefined
  #asked = Promise.withResolvers<void>()
  #reply: PromiseWithResolvers<Reply> | undefined

  constructor(chat) {
    this.chat = chat
    const wait = ({ messages }) => {
      const { seq } = chat.logged('step/start').at(-1)
      const opened = new Set(chat.logged('user/message').flatMap((event) => (event.seq > seq ? event.data.id : [])))
      this.#opening = messages.filter(({ id }) => opened.has(id)).flatMap(sketchOf)
      this.#reply = Promise.withResolvers()
      this.#asked.resolve()
      return this.#reply.promise
    }
    chat.script(Array(100).fill(wait))
  }

  #answer(reply: Reply) {
    this.#reply?.resolve(reply)
    this.#reply = undefined
    this.#asked = Promise.withResolvers()
  }

  async act(action) {
    const { chat } = this
    if (action in REPLIES) this.#answer(REPLIES[action])
    else if (action === 'person queues') chat.agent.followup(fromPerson('One more thing.'))
    else if (action === 'person steers') chat.agent.steer(fromPerson('Mind this.'))
    else if (action === 'plugin queues') chat.agent.followup(fromPlugin('A job has ended.'))
    else if (action in COMMANDS) for (const line of COMMANDS[action]) await chat.command(line)
    else if (action !== 'person presses Stop') await chat.command(action)
    else {
      chat.stop()
      this.#answer(say('Too late.'))
    }
  }

  /** Gives the messages that open a new request, or `undefined` if the action causes none. */
  async play([action, ...asTurnEnds]: string[]) {
    this.#opening = undefined
    this.asTurnEnds = asTurnEnds
    await this.act(action)
    await setImmediate()
    await Promise.race([this.#asked.promise, this.chat.agent.whenIdle()])
    return this.#opening
  }
}

/** Picks one edge for each different thing that can happen: the action, the transitions that it takes, its outcome. */
function pathsToDrive(coverage: Coverage) {
  const paths = new Map<string, string[][]>()
  let latest: Loop
  const model = {
    initial: firstSketch,
    eventsIn: actionsIn,
    next: (sketch, actions) => (latest = new Loop(sketch, actions)).sketch,
    keyOf: (sketch) => JSON.stringify(sketch),
    show: (actions) => actions.join(', then '),
    limit: 50_000,
  }
  const { states } = explore(model, ({ from, event }) => {
    const taken = latest.sent.flatMap(([state, sent]) => coverage.select(state as never, sent))
    const kind = JSON.stringify([event, taken, latest.opening, statusBy(latest.sketch.pair.flags)])
    if (!paths.has(kind)) paths.set(kind, [...eventsTo(from), event])
  })
  return { states, paths: [...paths.values()] }
}

/** In an open turn, the sketch always rests where a response is on its way. */
function liveStatusIn({ pair }: Sketch) {
  const status = statusBy(pair.flags)
  const activity = status.busy ? transitionActivity(initialActivity, { type: 'requestStarted' }).state : initialActivity
  return liveStatusOf(status, activity)
}

async function drive(witness: Witness, puppet: Puppet, path: string[][], coverage: Coverage) {
  let sketch = firstSketch
  for (const actions of path) {
    const loop = new Loop(sketch, actions)
    sketch = loop.sketch
    const opening = await puppet.play(actions)
    const shown = (await puppet.chat.command()).text.split('\n').at(-1)
    const expected = { opening: loop.opening, shown: runLine(liveStatusIn(sketch), loop.obstacle) }
    assert.deepEqual({ opening, shown }, expected)
    witness.verify()
    for (const [state, event] of loop.sent) coverage.take(state as never, event)
  }
}

/** The log of a session that rests at its goal's checkpoint, made while no round could be sent. */
async function restingLog(witness: Witness) {
  await witness.host.mount({ trimTokens: 0 })
  const chat = await witness.host.open()
  await chat.say('Start.', [create([{ title: 'Task' }]), drop('g1.1')])
  await witness.host.mount()
  return chat.session.events
}

export async function roundsOnHost() {
  const coverage = new Coverage(autoContinueMachine)
  const { states, paths } = pathsToDrive(coverage)
  const witness = new Witness({ config: { trimTokens: 0, autoContinue: true, maxAutoRounds: CAP }, invariants: false })
  const host = await witness.host.boot()
  const seed = await restingLog(witness)
  let puppet: Puppet | undefined
  host.ctx.on('agent/turn-stopping', async () => {
    for (const action of puppet!.asTurnEnds.splice(0)) await puppet!.act(action)
  })
  try {
    for (const path of paths) {
      puppet = new Puppet(await witness.fork(seed))
      try {
        await drive(witness, puppet, path, coverage)
      } catch (error) {
        throw failure(
          error,
          path.map((actions) => actions.join(', then ')),
        )
      } finally {
        await puppet.play(['person presses Stop'])
        await witness.close(puppet.chat)
      }
    }
  } finally {
    await host.close()
  }
  const counts = figures({ states, paths: paths.length, requests: witness.requests })
  return { covered: `${counts}, ${coverage.toString()}`, missed: coverage.missed }
}
