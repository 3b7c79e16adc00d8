import { describe, expect, it } from 'vitest'
import { DSH, mended, VERSIONS } from '../../scripts/dsh/index.ts'
import { create, done, drop, program, recall, say, tasksOf } from '../../scripts/dsh/script.ts'
import { PLUGIN } from '../../src/protocol/contract.ts'
import { allowForInstalls, converse, lastResult, ownHome, read, workspace } from './support.ts'

allowForInstalls()

const OLD = VERSIONS['0.1.0']
const STALE = Array.from({ length: 24 }, (_, index) => `stale-${index}`)
const FILES = Object.fromEntries(STALE.map((name) => [`${name}.txt`, `<<${name}>>\n${'filler text\n'.repeat(400)}`]))
const REPORTS = ['/task-tree', '/task-tree status g1.1.1', '/task-tree stats']

/** The first task is folded. In the second, one step is dropped, and the next is open and gets trimmed. */
const FIRST_TASK = [read('a'), done('g1.1.1'), read('b'), done('g1.1.2'), done('g1.1')]
const BEFORE = [create(tasksOf(2, 3)), ...FIRST_TASK, read('c'), drop('g1.2.1', 'Not needed'), ...STALE.map(read)]
const RECALLS = [recall({ id: 'g1.1.1' }), recall({ query: '<<b>>' }), recall({ query: '<<stale-0>>' })]
const recalledIn = (requests) => requests.slice(1, RECALLS.length + 1).map(lastResult)

describe.runIf(DSH !== OLD)(`a session that was recorded on DSH ${OLD.name}`, () => {
  it.each([
    ['natively', false],
    ['in Code Mode', true],
  ])('%s has the same tree, refs and figures after the upgrade, and goes on folding', async (_name, inCode) => {
    const home = await ownHome({ version: OLD })
    const cwd = workspace(FILES)
    const talk = (lines, script, sessionId?) =>
      converse(
        home,
        lines,
        script.map((reply) => (inCode && reply.calls ? program(reply) : reply)),
        {
          cwd,
          sessionId,
          env: { ...mended(home.version), DSH_TOOLS_MODE: inCode ? home.version.codeMode : 'native' },
        },
      )
    const old = await talk(['Go.', 'Look back.', ...REPORTS], [...BEFORE, say('Stopping.'), ...RECALLS])
    expect(old.texts[BEFORE.length]).not.toMatch(/<<(a|b|c|stale-0)>>\\?n.*filler/)

    await home.use(DSH)
    const rest = [read('d'), done('g1.2.2'), done('g1.2.3'), done('g1.2'), done('g1')]
    const now = await talk(
      [...REPORTS, 'Look back again.', 'Finish.'],
      [...RECALLS, say('Seen.'), ...rest],
      old.sessionId,
    )
    expect([old.format, now.format]).toEqual([OLD.format, DSH.format])
    expect(now.replies).toEqual(old.replies)
    for (const found of recalledIn(now.requests)) expect(found).toMatch(/r\d+ (read|run_code)/)
    expect(recalledIn(now.requests)).toEqual(recalledIn(old.requests.slice(BEFORE.length + 1)))
    expect(now.texts[0]).toContain('result of g1.1;')
    expect(now.seen).toContain('result of g1;')
    expect(now.seen).not.toMatch(/<<[\w-]+>>|result of g1\./)
    expect(now.stderr).not.toContain(`${PLUGIN}:`)
  })
})
