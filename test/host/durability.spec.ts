import { describe, expect, it } from 'vitest'
import { during } from '../support/moments.ts'
import { messageText, ownMessagesIn, occurrences, requestText } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import {
  call,
  create,
  done,
  drop,
  plan,
  recall,
  say,
  status,
  tasksOf,
  together,
  update,
  work,
} from '../../scripts/dsh/script.ts'

const folds = (chat) => chat.logged('user/message').filter(({ data }) => data.id.startsWith('task-tree:summary'))

/** The log of a chat, with `change` applied to each event. */
const edited = (chat, change) => structuredClone(chat.session.events).map((event) => (change(event), event))

describe('a restart', () => {
  it('keeps the position in mid-step, and starts nothing by itself', async () => {
    const { host, chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2)), work('a'), done('g1.1.1'), work('b')])
    await host.restart({ config: { autoContinue: true } })
    await chat.agent.whenIdle()
    expect(chat.requests).toHaveLength(5)
    await chat.say('On.', [drop('g1.1.2')])
    expect(chat.replies.at(-1)).toContain('checkpoint of task g1.1')
    expect(chat.seen).not.toContain('<<')
  })

  it('between done and its fold gives exactly one fold', async () => {
    const { host, chat } = await scenario()
    const off = host.ctx.on('session/event', (_, event) => {
      if (event.type === 'step/end' && event.data.step === 3) chat.stop()
    })
    await chat.say('Start.', [create(tasksOf(2)), work('a'), done('g1.1.1')])
    off()
    expect(folds(chat)).toHaveLength(0)
    for (const text of ['On.', 'And on.']) {
      await host.restart()
      await chat.say(text)
      expect(chat.seen).not.toContain('<<a>>')
      expect(folds(chat)).toHaveLength(1)
    }
  })

  it('after Stop in a slow tool still folds a balanced range', async () => {
    const { host, chat } = await scenario()
    const slow = during(host, () => chat.stop())
    await chat.say('Start.', [create(tasksOf(2)), work('a'), together(slow, work('never'))])
    await host.restart()
    await chat.say('On.', [work('b'), done('g1.1.1')])
    expect(chat.seen).not.toMatch(/<<|slow_/)
    expect(occurrences(chat.seen, 'result of g1.1.1;')).toBe(1)
  })

  it('without the plugin opens the session, which goes on', async () => {
    const { host, chat } = await scenario({ config: { autoContinue: true } })
    const everyTool = [
      create(tasksOf(2, 0, 0)),
      work('a'),
      done('g1.1.1'),
      plan('g1', ['More']),
      update('g1', { title: 'New' }),
    ]
    await chat.say('Start.', [...everyTool, drop('g1.4'), status(), recall({ query: 'a' })])
    for (const line of ['', 'help', 'stats', 'done g1.1.2 By hand.', 'drop g1.2', 'stop', 'pause', 'resume'])
      await chat.command(line)
    await chat.agent.whenIdle()
    await chat.command('reset')
    await chat.say('Thanks.')
    const messages = chat.session.deriveMessages()
    await host.restart({ config: null })
    expect(chat.session.deriveMessages()).toEqual(messages)
    await chat.say('On.', [work('b'), say('Fine.')])
    expect(chat.seen).toContain('<<b>>')
    expect(chat.endings.at(-1)).toBe('completed')
  })
})

describe('the tree and its folds', () => {
  it('are exact in a fork, and the two sessions then go their own ways', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(4)), work('a'), done('g1.1.1')])
    await chat.say('On.', [work('b'), done('g1.1.2')])
    const seed = chat.session.events
    await chat.say('On.', [work('c'), done('g1.1.3')])
    const fork = await chat.fork(seed)
    expect(occurrences((await fork.command()).text, '[done]')).toBe(2)
    await fork.say('Another way.', [work('d'), drop('g1.1.3')])
    expect(fork.seen.match(/result of g[\d.]+|<</g)).toEqual(['result of g1.1.1', 'result of g1.1.2'])
    expect((await fork.command()).text).toContain('g1.1.3 [dropped]')
    expect((await chat.command()).text).toContain('g1.1.3 [done]')
  })

  it('are exact after a remount in mid-turn', async () => {
    const { host, chat } = await scenario()
    const remount = during(host, () => host.mount())
    await chat.say('Start.', [
      create(tasksOf(2)),
      work('a'),
      remount,
      done('g1.1.1'),
      work('b'),
      remount,
      done('g1.1.2'),
      work('c'),
    ])
    expect(folds(chat)).toHaveLength(2)
    expect(chat.seen).not.toContain('<<')
    expect(chat.replies.at(-1)).toContain('Refused (checkpoint)')
  })

  it('make up a fold that fell due while the plugin was unloaded', async () => {
    const { host, chat } = await scenario()
    const unload = during(host, () => host.mount(null))
    await chat.say('Start.', [create(tasksOf(2)), work('a'), together(done('g1.1.1'), unload), work('b')])
    expect(chat.seen).toContain('<<a>>')
    await host.mount()
    await chat.say('On.')
    expect(chat.seen.match(/<<\w+>>/g)).toEqual(['<<b>>'])
  })

  it.each(['cancelled', 'blocked'])('do not move for a call that is %s after its body ran', async (fate) => {
    const { host, chat } = await scenario()
    host.ctx.on('tools/post-execute', async (exec, _result, next) => {
      if (exec.name !== 'tree_task_done') return next()
      if (fate === 'blocked') return { kind: 'block', feedback: [{ type: 'text', text: 'No.' }] }
      chat.stop()
      return next()
    })
    await chat.say('Start.', [create(tasksOf(2)), work('a'), done('g1.1.1')])
    expect(await chat.ask(status())).toContain('g1.1.1 [current]')
    expect(chat.seen).toContain('<<a>>')
  })

  it('survive host compaction in mid-step, of which the model is told once', async () => {
    const { host, chat } = await scenario({ compaction: {} })
    await chat.say('Start.', [create(tasksOf(12, 12, 12)), work('a'), done('g1.1.1'), work('b', 20_000)])
    await chat.compact()
    await host.restart()
    await chat.say('On.', [work('c'), done('g1.1.2'), status()])
    const told = chat.requests[5]
    expect(requestText(told)).not.toContain('tree_task_create')
    expect(ownMessagesIn(told, 'notice').map(messageText)).toEqual([expect.stringContaining('g1.1.2 [current]')])
    expect(ownMessagesIn(chat.requests.at(-1), 'notice')).toHaveLength(1)
    expect(chat.seen).not.toContain('<<')
    expect(chat.replies.at(-1).match(/^ *g\d.*\[/gm)).toHaveLength(40)
    expect(folds(chat)).toHaveLength(2)
  })

  it("fold a result that the host's pruner has shortened", async () => {
    const { default: Pruner } = await import('@deepseek-ai/dsh-compaction-tool-result-pruner')
    const { host, chat } = await scenario({ compaction: {}, setup: (ctx) => ctx.plugin(Pruner) })
    host.model.contextWindow = 16_000
    await chat.say('Start.', [create(tasksOf(2)), work('a', 60_000), work('b'), done('g1.1.1'), recall({ ref: 'r2' })])
    expect(chat.logged('tool/result').some((event) => event.surfaceOp !== 'append')).toBe(true)
    expect(requestText(chat.requests[4])).not.toContain('<<')
    expect(chat.replies.at(-1)).toContain('of 60000')
  })

  it('hold when a provider reuses call ids', async () => {
    const { host, chat } = await scenario()
    host.model.onAnswer = (_, blocks) =>
      blocks.forEach((block, at) => block.type === 'tool-call' && (block.id = `call_${at}`))
    await chat.say('Start.', [create(tasksOf(1)), work('a'), done('g1.1.1'), work('refused'), done('g1.1'), status()])
    expect(chat.replies.at(-1)).toContain('g1 [checkpoint]')
    expect(chat.seen).not.toContain('<<')
  })
})

describe('replay', () => {
  it('skips a malformed record, opens the gate, reports it once, and allows a reset', async () => {
    const { host, chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(1, 0)), done('g1.1.1'), done('g1.1')])
    const broken = await chat.fork(
      edited(
        chat,
        ({ type, data }) => type === 'tool/call' && data.arguments.includes('"g1.1"') && (data.arguments = '{"id":7'),
      ),
    )
    for (const tag of ['a', 'b']) {
      await broken.notify([work(tag)])
      expect(broken.replies.at(-1)).toContain(`<<${tag}>>`)
      await host.restart()
    }
    expect(occurrences(broken.seen, 'could not be applied')).toBe(1)
    expect((await broken.command()).text).toContain('could not be applied: 1')
    expect((await broken.command('reset')).text).toContain('Ended goal g1')
  })

  it('opens a session of the original plugin with no plan', async () => {
    const tools = { tree_task_create: () => 'Plan created: goal-7f3a', tree_task_done: () => 'Step finished.' }
    const { host, chat } = await scenario({ config: null, tools })
    await chat.say('Start.', [create(tasksOf(1)), work('a'), call('tree_task_done', { id: 'step-1', result: 'Fine.' })])
    await host.restart({ config: {}, tools: {} })
    expect(await chat.ask(status())).toContain('There is no plan')
    expect(chat.seen).toContain('<<a>>')
  })

  it('accepts what was once accepted, whatever the limits are now', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(['SHORT'])])
    const fork = await chat.fork(
      edited(
        chat,
        ({ type, data }) => type === 'tool/call' && (data.arguments = data.arguments.replace('SHORT', 'x'.repeat(900))),
      ),
    )
    expect((await fork.command('status g1.1')).text).toContain('x'.repeat(900))
  })
})
