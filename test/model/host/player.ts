/** Plays one random run on a real host: the model, the person and another plugin, in the order of the actions. */

import assert from 'node:assert/strict'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import Pruner from '@deepseek-ai/dsh-compaction-tool-result-pruner'
import { messageText } from '../../support/requests.ts'
import { program, recall, say, status, together, type Reply } from '../../../scripts/dsh/script.ts'
import { judge } from '../rules/judge.ts'
import { currentOf, type Plan } from '../rules/plan.ts'
import { moveOf } from './aim.ts'
import { Meddlers } from './meddlers.ts'
import { Replies } from './replies.ts'
import { Witness } from './witness.ts'

/** These wait until the agent rests. */
const AT_REST = new Set(['host restarts', 'person forks', 'person compacts'])
const SMALL_WINDOW = 9000
const PRUNING = { thresholdChars: 2800, headChars: 2400, tailChars: 100 }

export class Player {
  readonly witness: Witness
  /** What each request said, without ids. */
  readonly requests: string[][] = []
  /** How each call and command ended, and which of the host's and the plugin's messages were logged. */
  happened: string[] = []
  readonly #run
  readonly #restarts: boolean
  readonly #actions
  readonly #replies = new Replies()
  readonly #meanwhile = new Map<string, object>()
  readonly #meddlers: Meddlers
  #broken: unknown

  /** Without `restarts`, restarts and reloads only wait as they would, and the same host goes on. */
  constructor(run, root: string, restarts: boolean) {
    const { mode, autoContinue, trimTokens, shape, actions } = run
    this.#run = run
    this.#restarts = restarts
    this.#actions = [{ does: 'model calls', calls: [{ does: 'create', shape }] }, ...actions]
    const work = async ({ tag, size }) => {
      if (this.#meanwhile.has(tag)) await this.#meddlers.interrupt(this.#meanwhile.get(tag))
      return `<<${tag}>>`.padEnd(size, ' filler')
    }
    const config = { autoContinue, trimTokens, maxAutoRounds: 2 }
    const setup = async (ctx) => {
      await ctx.plugin(Pruner, PRUNING)
      ctx.on('agent/pre-step', (_, next) => this.#meddlers.catchUp('before the next step').then(next))
    }
    this.witness = new Witness({ root: join(root, 'sessions'), mode, config, compaction: {}, tools: { work }, setup })
    this.#meddlers = new Meddlers(this.witness, this.#replies, root, restarts)
    this.witness.onRequest = ({ system, tools, messages }) =>
      this.requests.push([
        system,
        JSON.stringify(tools),
        ...messages.map((each) => `${each.role}: ${messageText(each)}`),
      ])
  }

  get #chat() {
    return this.#meddlers.chat
  }

  get #plan(): Plan {
    return this.witness.refereeOf(this.#chat).plan
  }

  /** Each call aims at the plan as the calls before it will probably leave it. */
  #calls(intents): Reply {
    const replies = this.#replies
    let plan = this.#plan
    const calls = intents.map((intent) => {
      if (intent.does === 'status') return status()
      if (intent.does === 'edit') return replies.edit()
      if (intent.does === 'work') {
        const reply = replies.work()
        if (intent.meanwhile) this.#meanwhile.set((reply.calls![0].args as { tag }).tag, intent.meanwhile)
        return reply
      }
      // With no goal open, a model that would finish something plans anew.
      const move = moveOf(plan, intent.does === 'done' && !currentOf(plan) ? { does: 'create', shape: [2, 1] } : intent)
      plan = judge(plan, { ...move, by: 'model' }).plan
      return replies.call(move)
    })
    return this.#run.mode === 'code' ? program(...calls) : together(...calls)
  }

  /** Plays the actions up to the model's next one, while its request is open. */
  async #reply(): Promise<Reply> {
    while (this.#actions.length > 0 && !AT_REST.has(this.#actions[0].does)) {
      const action = this.#actions.shift()
      if (action.does === 'model calls') return this.#calls(action.calls)
      if (action.does === 'model answers') break
      if (action.does === 'model fails') return { error: 'SERVER' }
      if (action.does === 'model is cut off') return { text: 'And then', truncated: true }
      if (action.does !== 'model works') await this.#meddlers.interrupt(action)
      else this.#actions.unshift(...Array(action.responses).fill({ does: 'model calls', calls: [{ does: 'work' }] }))
    }
    return say('So far, so good.')
  }

  *#script() {
    const giveUp = (error) => {
      this.#broken ??= error
      return say('The test has failed.')
    }
    for (let replies = 0; replies < 1000; replies += 1) yield () => this.#reply().catch(giveUp)
    giveUp(new Error('The run does not end.'))
  }

  #follow(chat) {
    this.#meddlers.chat = chat
    chat.script(this.#script())
  }

  async #rest() {
    await setImmediate()
    await this.#chat.agent.whenIdle()
    if (this.#broken) throw this.#broken
    await this.witness.verifyTree(this.#chat)
  }

  /** The person writes until the inbox is empty, since the host itself drops it at a shutdown and in a fork. */
  async #drain() {
    for (let tries = 0; this.#chat.agent.inbox.hasPending; tries += 1) {
      assert.ok(tries < 20, 'The inbox never empties.')
      this.#chat.agent.steer(this.#meddlers.message())
      await this.#rest()
    }
  }

  async #playAtRest() {
    const { host } = this.witness
    const [{ does }] = this.#actions
    if (does.startsWith('model')) return this.#chat.agent.followup(this.#meddlers.message())
    if (!AT_REST.has(does)) return this.#meddlers.interrupt(this.#actions.shift())
    await this.#drain()
    this.#actions.shift()
    if (does === 'person forks') this.#follow(await this.#chat.fork())
    if (does === 'person compacts') await this.#chat.compact().catch(allowNothingToCompact)
    if (does === 'host restarts' && this.#restarts) await host.restart()
    this.#meddlers.listenLast()
  }

  async play() {
    const host = await this.witness.host.boot()
    if (this.#run.smallWindow) host.model.contextWindow = SMALL_WINDOW
    try {
      this.#follow(await host.open())
      this.#meddlers.listenLast()
      while (this.#actions.length > 0) {
        await this.#playAtRest()
        await this.#rest()
      }
      this.#meddlers.leave()
      // One more request shows whatever is still owed.
      this.#chat.agent.steer(this.#meddlers.message())
      await this.#rest()
      await this.#drain()
      this.#checkNothingWasLost()
      await this.#checkRecall()
    } finally {
      await host.close()
    }
    return this
  }

  /** Recall finds the first piece of work that left the context, and the last. */
  async #checkRecall() {
    const chat = this.#chat
    const marks = this.witness.refereeOf(chat).groups.flatMap(({ work }) => work)
    const seen = this.requests.at(-1)!.join()
    const gone = marks.filter((mark) => !seen.includes(mark))
    for (const mark of new Set([...gone.slice(0, 1), ...gone.slice(-1)])) {
      const search = recall({ query: mark.slice(2, -2) })
      const reply = await chat.ask(this.#run.mode === 'code' ? program(search) : search)
      assert.ok(reply.includes(mark), `Recall does not find ${mark}: ${reply}`)
    }
  }

  #checkNothingWasLost() {
    const messages = this.#chat.logged('user/message').map(({ data }) => data)
    const heard = messages.filter(({ source }) => source.kind === 'user').map(({ id }) => id)
    assert.deepEqual(
      heard.toSorted(),
      this.#meddlers.sent.toSorted(),
      "The person's messages were not each heard once.",
    )
    this.happened = [
      ...this.witness.refereeOf(this.#chat).endings,
      ...messages.flatMap(({ id }) => /^task-tree:(notice:\w+|\w+)/.exec(id)?.[1] ?? []),
      ...this.#chat.logged('compaction/summary').map(() => 'compaction'),
      ...(this.witness.imports.size > 0 ? ['import'] : []),
      ...this.#chat.endings.map((ending) => `turn ${ending}`),
    ]
  }
}

function allowNothingToCompact(error) {
  if (!/not smaller|could not produce a smaller/.test(error.message)) throw error
}
