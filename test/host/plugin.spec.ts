import { describe, expect, it } from 'vitest'
import { valuesOf } from '../../src/config.ts'
import * as plugin from '../../src/index.ts'
import { during } from '../support/moments.ts'
import { messageText } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { create, done, say, tasksOf, work } from '../../scripts/dsh/script.ts'

const wire = ({ system, tools, messages }) => JSON.stringify([system, tools, messages.map(messageText)])

describe('the plugin', () => {
  it('is off by default, and refuses bad config by name', () => {
    expect(valuesOf(plugin.Config({}))).toMatchObject({
      enabled: false,
      autoContinue: false,
      maxAutoRounds: 5,
      checkpointGate: true,
    })
    expect(plugin.Config({ rootDir: null }).rootDir ?? null).toBeNull()
    expect(() => plugin.Config({ maxAutoRounds: -1 })).toThrow(/maxAutoRounds/)
    expect(() => plugin.Config({ trimTokens: 1.5 })).toThrow(/trimTokens/)
  })

  it('changes no request while it is off', async () => {
    const sent = []
    for (const config of [null, { enabled: false, autoContinue: true }]) {
      const { chat } = await scenario({ config })
      await chat.say('Start.', [work('a'), create(tasksOf(1)), say('Done.')])
      sent.push(chat.requests.map(wire))
    }
    expect(sent[0]).toHaveLength(3)
    expect(sent[1]).toEqual(sent[0])
  })

  it('says how to turn it on, and records no steering, while it is off', async () => {
    const { host, chat } = await scenario({ config: { enabled: false } })
    for (const line of ['', 'status', 'help']) {
      expect(await chat.command(line)).toEqual({ kind: 'success', text: expect.stringContaining('enabled: true') })
    }
    expect(await chat.command('pause')).toEqual({ kind: 'error', text: expect.stringContaining('enabled: true') })
    await host.mount({})
    await chat.notify()
    expect(chat.endings).toEqual(['completed'])
  })

  it('names a mistyped key, in the log and in the reply that says it is off', async () => {
    const { host, chat } = await scenario({ config: { enabled: false, enable: true } })
    const named = expect.stringMatching(/"enable" in the task-tree row is ignored.* The settings are enabled, /)
    expect(host.warnings.splice(0)).toEqual([named])
    expect((await chat.command('')).text).toEqual(named)
    await host.restart({ config: { enabled: false } })
  })

  it('sends one system prompt and tool list through create, checkpoint, pause and completion', async () => {
    const { host, chat } = await scenario()
    const pause = during(host, () => chat.command('pause'))
    await chat.say('Start.', [create(tasksOf(1)), pause])
    await chat.say('On.', [work('a'), done('g1.1.1'), work('refused'), done('g1.1'), done('g1')])
    expect(chat.endings).toEqual(['blocked', 'completed'])
    expect(new Set(chat.requests.map(({ system, tools }) => JSON.stringify([system, tools]))).size).toBe(1)
  })

  it('shows the model a pinned section and schemas of at most 4,400 characters', async () => {
    const { chat } = await scenario()
    await chat.say('Hello.')
    const [{ system, tools }] = chat.requests
    const section = system.slice(system.indexOf('# Task tree'))
    const own = tools.filter(({ name }) => name.startsWith('tree_task_'))
    expect(section.length + JSON.stringify(own).length).toBeLessThanOrEqual(4400)
    expect([section, ...own.map((tool) => JSON.stringify(tool))].join('\n\n')).toMatchSnapshot()
  })

  it('takes titles that look like prompt templates as text', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(['{{unknown}} ${x}', 'Next']), work('a'), done('g1.1')])
    expect(chat.seen).toContain('task g1.1 "{{unknown}} ${x}": done')
    expect(chat.endings).toEqual(['completed'])
  })

  it('leaves nothing behind when it is unloaded', async () => {
    const { host, chat } = await scenario({ config: { autoContinue: true, maxAutoRounds: 0 } })
    await chat.say('Start.', [create(tasksOf(1)), done('g1.1.1')])
    await chat.command('pause')
    await host.mount(null)
    await chat.say('On.', [work('free')])
    const { system = '', tools } = chat.requests.at(-1)
    expect(tools.map(({ name }) => name)).toEqual(['work'])
    expect(system).not.toContain('tree_task')
    expect(chat.seen).toContain('<<free>>')
    expect(host.ctx.commands.list(chat.agent)).toEqual([])
  })
})
