import { describe, expect, it, onTestFinished } from 'vitest'
import { Host, type HostOptions } from '../support/host.ts'
import { scratchFolder } from '../support/scenario.ts'
import { call, create, done, recall, status, tasksOf, work } from '../../scripts/dsh/script.ts'
import { heapInUse, heldByPlugin } from './speed/heap.ts'
import { Stopwatch, underWatch } from './speed/stopwatch.ts'

async function boot(options: HostOptions) {
  const host = await new Host({ invariants: false, ...options }).boot()
  host.model.onRequest = () => {}
  onTestFinished(() => host.close())
  return host
}

const chores = (count) => Array.from({ length: count }, (_, index) => work(`chore${index}`))

describe('the plugin', () => {
  it('reads the log once when it meets a session, and in no later step', async () => {
    const watch = new Stopwatch()
    const host = await boot(underWatch(watch))
    const first = await host.open()
    await first.say('Start.', [create(tasksOf(3)), ...chores(3)])
    const chat = await first.fork()
    const { session } = chat
    let reads = 0
    Object.defineProperty(session, 'events', {
      get() {
        reads += Number(watch.inPlugin)
        return Reflect.get(Object.getPrototypeOf(session), 'events', session)
      },
    })
    await chat.say('On.')
    expect(reads).toBe(1)
    await chat.say('On.', [...chores(30), done('g1.1.1'), status(), ...chores(3)])
    expect(chat.logged('compaction/prune').length).toBeGreaterThan(1)
    expect(reads).toBe(1)
  })

  it("lets go of a session's memory with the session", async () => {
    const host = await boot({})
    async function playAndClose() {
      const chat = await host.open()
      await chat.say('Start.', [create(tasksOf(2)), ...chores(30), done('g1.1.1'), recall({ query: 'chore1' })])
      await chat.command('stats')
      // The plugin's index points at the content of each result.
      const held = [chat.session, chat.logged('tool/result')[1].data.message.content[0].content]
      await host.chats.pop()!.handle.dispose()
      return held.map((object) => new WeakRef(object))
    }
    const refs = await playAndClose()
    await heapInUse()
    expect(refs.map((ref) => ref.deref() === undefined)).toEqual([true, true])
  })

  it('holds no second copy of folded results or arguments, also after a search', async () => {
    const size = 500_000
    const host = await boot({ root: scratchFolder(), tools: { write: () => 'written' } })
    const chat = await host.open()
    const steps = Array.from({ length: 10 }, (_, step) => [
      work(step, size),
      call('write', { file_path: `/a/long/path/to/file-${step}.ts`, content: `${step}`.repeat(size) }),
      done(`g1.1.${step + 1}`),
    ])
    await chat.say('Start.', [create(tasksOf(11)), ...steps.flat()])
    await host.restart()
    expect(await chat.ask(recall({ query: '<<7>>' }))).toContain('<<7>> filler')
    expect(await heldByPlugin(host)).toBeLessThan((20 * size) / 5)
  })
})
