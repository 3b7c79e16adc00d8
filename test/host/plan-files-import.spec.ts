import { execFileSync } from 'node:child_process'
import { rmSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { LIMITS } from '../../src/protocol/contract.ts'
import { hostileText, jumbledPlan, sample } from '../support/plans.ts'
import { ownMessagesIn, occurrences } from '../support/requests.ts'
import { call, create, done, tasksOf, work } from '../../scripts/dsh/script.ts'
import { rowsOf, workspace } from '../support/workspace.ts'

const PLAN = '# Ship\n- [x] Design\n- [ ] Build\n  - [ ] Code\n\n    Keep it small.\n  - [ ] Test\n'
const ROWS = [
  'g1 [in progress] Ship',
  '  g1.1 [done] Design => Ticked in the imported plan.',
  '  g1.2 [in progress] Build',
  '    g1.2.1 [current] Code',
  '    g1.2.2 [pending] Test',
]

const headline = ({ text }) => text.split('\n', 1)[0]
const refusal = (message) => ({ kind: 'error', text: expect.stringMatching(message) })

describe('an imported plan', () => {
  it('survives the removal of its file, a restart and a fork', async () => {
    const { host, chat, put } = await workspace()
    const path = put('plan.md', PLAN)
    expect(headline(await chat.command('import plan.md'))).toBe(
      `Imported goal g1 "Ship", with 2 tasks and 2 steps, from ${path}.`,
    )
    rmSync(path)
    await host.restart()
    expect(await rowsOf(chat)).toEqual(ROWS)
    const fork = await chat.fork()
    expect(await rowsOf(fork)).toEqual(ROWS)
    await fork.say('Go.')
    expect(occurrences(fork.seen, ROWS.join('\n'))).toBe(1)
  })

  it('is told to the model once, as the first thing in a session, and can be worked to the end', async () => {
    const { host, chat, put } = await workspace()
    put('plan.md', PLAN)
    await chat.command('import plan.md')
    expect(chat.requests).toEqual([])
    await chat.say('Go.')
    expect(chat.seen).toContain(ROWS.join('\n'))
    await host.restart()
    await chat.say('Go on.', [work('a'), done('g1.2.1'), work('b'), done('g1.2.2'), done('g1.2'), done('g1')])
    expect(
      chat.logged('user/message').filter(({ data }) => data.id.startsWith('task-tree:notice:outline')),
    ).toHaveLength(1)
    expect((await rowsOf(chat))[0]).toBe('g1 [done] Ship => result of g1;')
    expect(chat.seen).not.toContain('<<a>>')
  })

  it('is described in a few lines, and its record reaches neither the person nor the model', async () => {
    const { chat, put } = await workspace()
    const more =
      '- [-] Polish\n- [x] Pack\n  - [ ] Sign\n\n    Check: `make sign`\n\n## Rollback\n\n1. Drop the table\n'
    const path = put('plan.md', PLAN + more)
    expect((await chat.command('import plan.md')).text.replace(path, 'PATH')).toMatchInlineSnapshot(`
      "Imported goal g1 "Ship", with 4 tasks and 3 steps, from PATH.
      To do: "Build", "Pack".
      Finished (1): "Design".
      Dropped (1): "Polish".
      Checks that will run: \`make sign\`.
      Sections kept as detail: "Rollback" (line 14).
      Ticked, but open until the boxes under them are done: line 9.
      Write a message, or use /task-tree resume, to start on it."
    `)
    await chat.say('Go.')
    expect(chat.seen).not.toContain('"title"')
    expect(chat.agent.inbox.hasPending).toBe(false)
  })

  it('keeps its record from the model if a crash left that in the inbox', async () => {
    const { chat, put } = await workspace()
    put('plan.md', PLAN)
    await chat.command('import plan.md')
    chat.agent.inbox.append('next-step', chat.logged('agent/inbox/spliced')[0].data.inserted[0])
    await chat.say('Go.')
    expect(chat.seen).toContain(ROWS.join('\n'))
    expect(chat.seen).not.toContain('"title"')
  })

  it.each(['native', 'code'])(
    'has its instructions before the model from the first request, in %s mode',
    async (mode) => {
      const { chat, put } = await workspace({ mode })
      put(
        'plan.md',
        `${PLAN.replace('# Ship\n', '# Ship\n\nStaging only.\n\n').replace('Build\n', 'Build\n  No new packages.\n')}`,
      )
      await chat.command('import plan.md')
      await chat.say('Go.')
      expect(chat.requests).toHaveLength(1)
      for (const words of ['Staging only.', 'No new packages.', 'Keep it small.'])
        expect(occurrences(chat.seen, words)).toBe(1)
    },
  )

  it('keeps a detail of any length', async () => {
    const { chat, put } = await workspace()
    const detail = 'D'.repeat(LIMITS.text * 10)
    put('plan.md', `# G\n- [ ] a\n  ${detail}`)
    await chat.command('import plan.md')
    expect((await chat.command('status g1.1')).text).toContain(detail)
  })

  it('starts on resume', async () => {
    const { chat, put } = await workspace()
    put('plan.md', PLAN)
    await chat.command('import plan.md')
    chat.script([done('g1.2.1')])
    await chat.command('resume')
    await chat.agent.whenIdle()
    expect(ownMessagesIn(chat.requests[0], 'notice')).toHaveLength(1)
    expect(await rowsOf(chat)).toContain('    g1.2.2 [current] Test')
  })

  it('drops the open goal, and says so to the person and the model', async () => {
    const { chat, put } = await workspace()
    await chat.say('Plan.', [create(tasksOf(2)), work('a'), done('g1.1.1'), work('b')])
    put('plan.md', PLAN)
    expect((await chat.command('import plan.md')).text).toContain('The open goal g1 "Goal" was dropped.')
    await chat.say('Go.')
    for (const part of ['Replaced by g2.', 'result of g1.1.1;', 'g2.2.1 [current] Code'])
      expect(occurrences(chat.seen, part)).toBe(1)
  })

  it('reaches the model in the middle of a turn', async () => {
    const tools = { wait: async () => (await chat.command('import plan.md')).kind }
    const { chat, put } = await workspace({ tools })
    put('plan.md', PLAN)
    await chat.say('Plan.', [create(tasksOf(1)), call('wait'), done('g2.2.1')])
    expect(await rowsOf(chat)).toContain('    g2.2.2 [current] Test')
    expect(occurrences(chat.seen, 'g2.2.1 [current] Code')).toBe(1)
  })

  it('is found with no argument if dsh-tree-task-flow left it', async () => {
    const { chat, put, rootDir } = await workspace()
    expect(await chat.command('import')).toEqual(refusal(/^Name a plan file: \/task-tree import <file>(?!.*flow)/))
    put(`plans/${chat.id}.json`, sample('flow.json'), rootDir)
    expect((await chat.command('import')).text).toContain('2 open nodes under a closed parent arrived dropped.')
    await chat.say('Go.', [done('g1.3.1')])
    expect(await rowsOf(chat)).toContain('  g1.3 [checkpoint] 补充测试')
    await chat.say('Go.', [done('g1.3'), done('g1.4'), done('g1')])
    expect((await rowsOf(chat))[0]).toContain('g1 [done]')
  })

  it('is not looked for outside the plans folder, whatever the session id', async () => {
    const { chat, put, rootDir } = await workspace({}, { sessionId: '../outside' })
    put('outside.json', sample('flow.json'), rootDir)
    expect(await chat.command('import')).toEqual(refusal(/^Name a plan file/))
  })
})

describe('the file of an import', () => {
  it('may be named as people name files', async () => {
    const { chat, put, rootDir } = await workspace()
    const path = put("my plans/it's 计划.md", `\ufeff${PLAN.replaceAll('\n', '\r\n')}`)
    const name = "my plans/it's 计划.md"
    put('exported.md', PLAN, rootDir)
    put('no-extension', `\ufeff${sample('flow.json')}`)
    const typed = [path, name, `./${name}`, `"${name}"`, `“${name}”`, name.replaceAll(' ', '\\ '), 'exported.md']
    for (const each of typed) expect(headline(await chat.command(`import ${each}`))).toContain('"Ship", with 2 tasks')
    expect(headline(await chat.command('import no-extension'))).toContain('"Tidy the parser"')
  })

  it('is refused with the cause, and the open goal stays', async () => {
    const { chat, put, cwd } = await workspace()
    put('plan.md', PLAN)
    await chat.command('import plan.md')
    put('utf-16.md', Buffer.from(`\ufeff${PLAN}`, 'utf16le'))
    put('bare-utf-16.md', Buffer.from(PLAN, 'utf16le'))
    put('gbk.md', Buffer.from('2320bcc6bbae0a2d20c8cecef1', 'hex'))
    put('unclear.md', '# G\n- [?] a')
    execFileSync('mkfifo', [join(cwd, 'pipe')])
    symlinkSync('loop', join(cwd, 'loop'))
    const causes = {
      'utf-16.md': /is not UTF-8 text.*save it as UTF-8/,
      'bare-utf-16.md': /is not UTF-8 text/,
      'gbk.md': /is not UTF-8 text/,
      'unclear.md': /^Line 2: .*\nFile: .*unclear\.md$/,
      'missing.md': /There is no file .*missing\.md or .*root.missing\.md/,
      '.': /is a folder/,
      pipe: /is a pipe, socket or device/,
      loop: /links go in a circle/,
      'plan.md/more': /not a folder/,
      'a\0b': /not a valid path/,
      ['n'.repeat(100_000)]: /^.{0,500}the name is too long/,
    }
    for (const [name, cause] of Object.entries(causes))
      expect(await chat.command(`import ${name}`)).toEqual(refusal(cause))
    expect(await rowsOf(chat)).toEqual(ROWS)
  })

  it('may be as large as the limit and not a byte more', async () => {
    const { chat, put } = await workspace()
    const path = put('plan.md', PLAN.padEnd(LIMITS.importBytes, ' '))
    expect((await chat.command('import plan.md')).kind).toBe('success')
    // The last is sparse, and more than a buffer could hold.
    for (const size of [LIMITS.importBytes + 1, LIMITS.importBytes * 10, 5e9]) {
      truncateSync(path, size)
      expect(await chat.command('import plan.md')).toEqual(
        refusal(`${size.toLocaleString('en-US')} bytes; the limit .* 5,000,000`),
      )
    }
  })

  it('is refused at ten times each limit, with the line and without an echo', async () => {
    const { chat, put } = await workspace()
    const bodies = {
      'Line 2: .*A result has 200,000': `- [x] a\n  Result: ${'r'.repeat(LIMITS.text * 10)}`,
      'Line 2: .*A check has 10,000': `- a\n  Check: \`${'c'.repeat(LIMITS.check * 10)}\``,
      'Line 1: .*A node has 10,000 children': '- a\n'.repeat(LIMITS.children * 10),
      'Line 1: .*200,001 nodes': `## a\n${'- b\n'.repeat(999)}`.repeat(200),
    }
    for (const [cause, body] of Object.entries(bodies)) {
      put('plan.md', `# G\n${body}`)
      const reply = await chat.command('import plan.md')
      expect(reply).toEqual(refusal(cause))
      expect(reply.text.length).toBeLessThan(500)
    }
    expect(await rowsOf(chat)).toEqual([])
  })

  it('may fill the session with nodes, and the model still gets a short outline', async () => {
    const { chat, put } = await workspace()
    put('plan.md', `# G\n${`- a\n${'  - b\n'.repeat(999)}`.repeat(20).slice(0, -6)}`)
    expect(headline(await chat.command('import plan.md'))).toContain('20 tasks and 19,979 steps')
    await chat.say('Go.')
    expect(chat.seen.length).toBeLessThan(LIMITS.reply)
    put('more.md', PLAN)
    expect(await chat.command('import more.md')).toEqual(refusal(/20,005 nodes; the limit is 20,000/))
  })

  it('starts a goal or changes nothing, whatever it holds', async () => {
    const { chat, put } = await workspace()
    const cut = (name) =>
      fc.tuple(fc.nat(600), hostileText).map(([at, text]) => sample(name).slice(0, at) + text + sample(name).slice(at))
    const content = fc.oneof(
      jumbledPlan.map(({ text }) => text),
      hostileText,
      fc.uint8Array(),
      cut('search.md'),
      cut('flow.json'),
    )
    let goals = 0
    const property = fc.asyncProperty(content, async (bytes) => {
      put('plan', bytes)
      const before = await rowsOf(chat)
      if ((await chat.command('import plan')).kind === 'error') {
        expect(await rowsOf(chat)).toEqual(before)
        return
      }
      goals += 1
      await chat.say('Go.')
      expect(chat.seen).toContain((await rowsOf(chat))[0])
      expect((await rowsOf(chat))[0]).toMatch(new RegExp(`^g${goals} `))
    })
    await fc.assert(property, { seed: 7, numRuns: 150, endOnFailure: true })
    expect(goals).toBeGreaterThan(20)
  })
})
