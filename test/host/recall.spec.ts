import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { bestHit, foldedChat, pageText, readWhole, recallNow, show, showing } from '../support/recall.ts'
import { scenario } from '../support/scenario.ts'
import { call, create, done, program, recall, tasksOf, together, work } from '../../scripts/dsh/script.ts'

describe('recall', () => {
  it('finds an error code in 200 KB of output after two folds and a restart', async () => {
    const noise = 'compiling module\n'.repeat(6000)
    const { host, chat } = await scenario({ tools: showing([`${noise}fatal: E_QUOTA_7731 in shard 4\n${noise}`]) })
    await chat.say('Start.', [create(tasksOf(1, 0)), show(0), done('g1.1.1'), done('g1.1')])
    await host.restart()
    expect(chat.seen).not.toContain('E_QUOTA_7731')
    const reply = await chat.ask(recall({ query: 'E_QUOTA_7731' }))
    expect(reply).toMatch(/r2 show \(node g1\.1\.1\).*\n.*fatal: E_QUOTA_7731 in shard 4/)
    expect(reply.length).toBeLessThan(600)
  })

  it('replies with pinned text', async () => {
    const chat = await foldedChat(['alpha beta', 'beta gamma'])
    const asked = [
      { query: 'beta gamma' },
      { query: 'delta' },
      { id: 'g1' },
      { id: 'g1.1.2' },
      { ref: 'r2' },
      { ref: 'R2.args' },
      { ref: 'r2-r3' },
    ]
    const wrong = [{}, { id: 'g7' }, { ref: 'r99' }, { ref: 'r2', offset: 99 }, { ref: 'r2', offset: -1 }]
    const replies = []
    for (const args of [...asked, ...wrong]) replies.push(`> ${JSON.stringify(args)}\n${await recallNow(chat, args)}`)
    expect(replies.join('\n\n')).toMatchSnapshot()
  })

  it("finds a call's arguments, the model's words, a result and a detail", async () => {
    const { chat } = await scenario({ tools: { write: () => 'written' } })
    const content = 'line "one"\n\tline\\two'
    const write = {
      ...call('write', { file_path: 'a.txt', content }),
      text: 'Choosing plan B.',
      reasoning: 'A is racy.',
    }
    await chat.say('Start.', [
      create([{ title: 'A', steps: [{ title: 'B', detail: 'Mind quorum.' }] }]),
      write,
      work('a'),
      done('g1.1.1', 'Port 8471.'),
      done('g1.1'),
    ])
    const found = async (query) => bestHit(await recallNow(chat, { query })).ref
    expect(await Promise.all(['line\\two', 'racy', '8471', 'quorum'].map(found))).toEqual([
      'r2.args',
      'r2.said',
      'g1.1.1.result',
      'g1.1.1.detail',
    ])
    expect(await readWhole(chat, 'r2.args')).toBe(`file_path: a.txt\ncontent: ${content}`)
  })

  it("finds what a Code Mode program's inner call replied", async () => {
    const { chat } = await scenario({ mode: 'code' })
    const quiet = call('run_code', {
      code: `await tools.work({ tag: 'inner', size: 50 })`,
      description: 'x'.repeat(2000),
    })
    await chat.say('Start.', [
      program(create(tasksOf(2))),
      quiet,
      program(done('g1.1.1')),
      program(recall({ query: '<<inner>>' })),
    ])
    expect(chat.replies.at(-1)).toContain('r4 work (node g1.1.1)')
  })

  it('gives a forked subagent the same originals under the refs that it inherited', async () => {
    const child = await (await foldedChat(['from the parent'])).fork(undefined, { origin: 'subagent' })
    await child.say('Your task.', [create(tasksOf(1)), work('own'), done('g1.1.1'), done('g1.1'), done('g1')])
    expect(await readWhole(child, 'r2')).toBe('from the parent')
    expect(await recallNow(child, { id: 'g1' })).not.toContain('show')
    expect(child.seen).toContain('result of g1.1.1;')
  })

  it('pages through an original exactly, and never splits a character', async () => {
    const text = `x${'𠮷\r\n\t '.repeat(3)}${'😀'.repeat(12_000)}\n`
    expect(await readWhole(await foldedChat([text]), 'r2')).toBe(text)
  })

  it('gives whole characters at any offset', async () => {
    const chat = await foldedChat(['a😀𠮷b'])
    const pages = []
    for (let offset = 0; offset < 6; offset += 1) pages.push(pageText(await chat.ask(recall({ ref: 'r2', offset }))))
    expect(pages).toEqual(['a😀𠮷b', '😀𠮷b', '😀𠮷b', '𠮷b', '𠮷b', 'b'])
  })

  it('pages through matches and calls without a gap or a repeat', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [
      create(tasksOf(2)),
      together(...Array.from({ length: 400 }, () => work('same', 20))),
      done('g1.1.1'),
    ])
    for (const [args, total] of [
      [{ query: '<<same>>' }, 400],
      [{ id: 'g1.1.1' }, 401],
    ] as const) {
      const refs = []
      for (let offset = 0; !Number.isNaN(offset);) {
        const reply = await recallNow(chat, { ...args, offset })
        refs.push(...reply.match(/^r\d+/gm))
        offset = Number(/the same call with offset (\d+)/.exec(reply)?.[1])
      }
      expect([refs.length, new Set(refs).size]).toEqual([total, total])
    }
  })

  it('finds each of 1,000 planted facts and reads it back, after trims, a roll-up, a compaction and a restart', async () => {
    const shapes = [
      (n) => `ERR_${n}`,
      (n) => `src/pkg${n}/index.ts`,
      (n) => `错误码${n}号`,
      (n) => `ключ-${n}`,
      (n) => `getUser${n}ById()`,
    ]
    const places = await fc.sample(fc.noBias(fc.tuple(fc.nat(119), fc.nat(59), fc.nat(shapes.length - 1))), {
      seed: 7,
      numRuns: 1000,
    })
    const pages = Array.from({ length: 120 }, () =>
      Array.from({ length: 60 }, (_, line) => `line ${line} of src/index.ts has no ERR 错误`),
    )
    const facts = places.map(([page, line, shape], n) => {
      pages[page][line] += ` ${shapes[shape](n)}`
      return { fact: shapes[shape](n), page }
    })
    const outputs = pages.map((page) => page.join('\n'))
    const shows = (from, to) => outputs.slice(from, to).map((_, at) => show(from + at))
    const { host, chat } = await scenario({ tools: showing(outputs), compaction: {}, invariants: false })

    async function expectAllFound(planted) {
      for (const { fact, page } of planted) {
        expect(chat.seen).not.toContain(` ${fact}\n`)
        const { ref, offset, excerpt } = bestHit(await recallNow(chat, { query: fact }))
        expect(excerpt).toContain(fact)
        expect(pageText(await recallNow(chat, { ref, offset }))).toBe(outputs[page].slice(offset))
      }
    }

    const filler = Array.from({ length: 40 }, (_, at) => work(at, 6000))
    await chat.say('Start.', [
      ...shows(0, 30),
      create(tasksOf(2, 0)),
      ...shows(30, 50),
      done('g1.1.1'),
      ...shows(50, 120),
      ...filler,
    ])
    expect(chat.seen).toContain('trimmed')
    await expectAllFound(facts)
    await chat.say('On.', [done('g1.1.2'), done('g1.1')])
    await expectAllFound(facts)
    expect(await chat.compact()).not.toBeNull()
    await expectAllFound(facts)
    await host.restart()
    await expectAllFound(facts)
  }, 180_000)
})
