import { existsSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, vi } from 'vitest'
import { DSH } from '../../scripts/dsh/index.ts'
import { call, create, done, program, say, tasksOf, together } from '../../scripts/dsh/script.ts'
import { scratchFolder } from '../support/scenario.ts'
import { bash, converse, read, sharedHome, workspace } from './support.ts'

const home = sharedHome()

const filesLine = ({ text }) => /^(Files written|Its ).*/m.exec(text)?.[0]
const BY_COMMANDS = 'Files written or edited (commands may have changed more): '
const write = (file_path) => call('write', { file_path, content: 'text' })
const statuses = (...ids) => ids.map((id) => `/task-tree status ${id}`)

describe.each([
  ['natively', together, {}],
  ['in Code Mode', program, { DSH_TOOLS_MODE: DSH.codeMode }],
])('the changed files of a node, %s', (_mode, send, env) => {
  it('hold what its commands changed, in its summary and after a restart', async () => {
    const cwd = workspace({ 'sub/g.txt': 'old' })
    const script = [
      send(create(tasksOf(4))),
      send(read('f'), write('new.txt'), bash("cat >> a.txt <<'EOF'\nit's more\nEOF\nmv b.txt 'b 2.txt'; exit 1")),
      send(
        done('g1.1.1'),
        bash('sed -i s/old/new/ g.txt; false && rm ../c.txt; true', { workdir: 'sub' }),
        done('g1.1.2'),
        bash('wc -l d.txt'),
        done('g1.1.3'),
        write('last.txt'),
      ),
      say('Stopping.'),
    ]
    const asks = statuses('g1.1.1', 'g1.1.2', 'g1.1.3', 'g1.1.4')
    const expected = [
      `${BY_COMMANDS}new.txt, a.txt, b.txt, b 2.txt`,
      `${BY_COMMANDS}sub/g.txt`,
      'Its commands may have changed files.',
      'Files written or edited: last.txt',
    ]
    const { seen, replies, sessionId, stderr } = await converse(home(), ['Go.', ...asks], script, { cwd, env })
    expect(replies.map(filesLine)).toEqual(expected)
    expect(seen).toContain(expected[0].replace(' (', ', here or further down ('))
    expect(seen).not.toContain('<<f>>')
    expect(stderr).not.toContain('dsh-tree-task-machine:')
    const restarted = await converse(home(), asks, [], { cwd, env, sessionId })
    expect(restarted.replies.map(filesLine)).toEqual(expected)
  })

  it("hold what its subagent changed, and the next node's do not", async () => {
    const delegate = call('subagent', { description: 'Edit', prompt: 'Edit them.', run_in_background: true })
    const ofParent = [send(create(tasksOf(2))), send(delegate, done('g1.1.1'))]
    const ofChild = [send(write('new.txt'), write('a.txt/no'), bash('rm b.txt'))]
    const [movedOn, ended] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()]
    let parent
    async function reply({ sessionId }) {
      const isParent = sessionId === (parent ??= sessionId)
      if (!isParent) await movedOn.promise
      const next = (isParent ? ofParent : ofChild).shift()
      if (next) return next
      ;(isParent ? movedOn : ended).resolve()
      await ended.promise
      return say('ok')
    }
    const [cwd, asks] = [workspace(), statuses('g1.1.1', 'g1.1.2')]
    const expected = ['Files written or edited (subagents may have changed more): new.txt, b.txt', undefined]
    const { replies, sessionId } = await converse(home(), ['Go.', ...asks], Array(20).fill(reply), { cwd, env })
    expect(replies.map(filesLine)).toEqual(expected)
    const restarted = await converse(home(), asks, Array(5).fill(say('ok')), { cwd, env, sessionId })
    expect(restarted.replies.map(filesLine)).toEqual(expected)
  })
})

describe('the changed files of a node', () => {
  it('hold those that a pattern or a script changed, and not their neighbours', async () => {
    const cwd = workspace({ 'src/a.js': '', 'src/b.js': '', 'src/same.js': '', 'docs/a.md': 'a', 'docs/b.txt': 'a' })
    const rewrite = "for (const name of ['a', 'b', 'new']) require('fs').writeFileSync(`src/${name}.js`, 'text')"
    const script = [create(tasksOf(1)), bash(`node - <<'EOF'\n${rewrite}\nEOF`), bash('rm docs/*.md'), say('Stopping.')]
    const { replies } = await converse(home(), ['Go.', ...statuses('g1')], script, { cwd })
    expect(replies.map(filesLine)).toEqual([`${BY_COMMANDS}src/a.js, src/b.js, src/new.js, docs/a.md`])
  })

  it('leave out what the person saves while its command runs, and all that is outside the workspace', async () => {
    const [cwd, outside] = [workspace(), scratchFolder()]
    symlinkSync(outside, join(cwd, 'link'))
    const command = 'touch began; until [ -e saved ]; do sleep 0.05; done; cat a.txt > copy.txt; false && rm link/x'
    const script = [create(tasksOf(1)), bash(command), say('Stopping.')]
    const talk = converse(home(), ['Go.', ...statuses('g1')], script, { cwd })
    await vi.waitUntil(() => existsSync(join(cwd, 'began')), { timeout: 60_000 })
    for (const name of ['a.txt', 'b.txt', 'link/x', 'saved']) writeFileSync(join(cwd, name), 'by the person')
    expect((await talk).replies.map(filesLine)).toEqual([`${BY_COMMANDS}began, copy.txt`])
  })
})
