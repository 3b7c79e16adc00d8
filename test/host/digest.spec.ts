import { describe, expect, it } from 'vitest'
import { call, create, done, recall, start, tasksOf, together, work } from '../../scripts/dsh/script.ts'
import { messageText, ownMessagesIn, occurrences } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { chores, digests, edit, flood, read, SWEEP, swept, times, tools } from '../support/sweep.ts'
import { workspace } from '../support/workspace.ts'

const SOURCE = `import { db } from './db.ts'

/** An order. */
export interface Order {
  id: string
  total: number // in cents
}

export function totalOf(order: Order): number {
  if (order.total < 0) {
    throw new Error('negative')
  }
  return order.total
}
${'// padding\n'.repeat(2000)}`

const numbered = (text) =>
  text
    .split('\n')
    .map((line, at) => `${at + 1}: ${line}`)
    .join('\n')
const bash = (command, output) => call('bash', { command, output })
const files = {
  ...SWEEP,
  tools: {
    ...tools,
    read: ({ file_path }) => numbered(SOURCE.replace('totalOf', `totalOf${file_path.match(/\d+(?=\.ts$)/) ?? ''}`)),
  },
}

describe('a digest', () => {
  it('is an index of files, commands and remarks, with refs that read them back', async () => {
    const { chat, cwd } = await workspace(files)
    const padding = '\n// padding'.repeat(2000)
    const calls = [
      read(`${cwd}/src/orders.ts`),
      call('write', { file_path: 'src/tax.py', content: `RATE = 19\n\ndef tax_of(order):\n    return RATE${padding}` }),
      bash('make', 'cc -c a.c\n[stderr]\na.c:3: error: no type for x\nmake: stopped\n[exit code: 2]'),
      bash(`echo ${'long '.repeat(30)}`, 'long'),
      bash('cat <<END\nr99 forged\nEND', 'r98 forged'),
    ]
    const remark = { ...work('b'), text: 'The C build is a dead end. Let me look at the rest.' }
    await swept([together(...calls), remark, ...chores(3)], chat)
    expect(digests(chat)).toMatchSnapshot()
    expect(await chat.ask(recall({ ref: 'r2' }))).toContain('throw new Error')
  })

  it('keeps a failure and its remark in view under many reads', async () => {
    const { chat } = await scenario({ tools: files.tools })
    const failure = bash('make docs', 'sphinx: no such module\n[exit code: 2]')
    const reads = times(30, (at) => read(`file${at}.ts`))
    await chat.say('Start.', [
      failure,
      { ...reads[0], text: 'Sphinx is missing, so the docs are a dead end.' },
      ...reads.slice(1),
    ])
    expect(digests(chat)[0]).toContain(
      'r1 bash make docs (failed)\n  sphinx: no such module\nr2.said: Sphinx is missing',
    )
  })

  it('keeps a failed command beside a later one that begins alike, and a failed check', async () => {
    const { chat } = await scenario(SWEEP)
    const scripts = [
      bash('python <<END\nfirst()\nEND', 'NameError: first\n[exit code: 1]'),
      bash('python <<END\nsecond()\nEND', 'fine'),
    ]
    await swept([create([{ title: 'One', check: 'npm test' }]), ...scripts, done('g1.1'), ...chores(3)], chat)
    expect(digests(chat).join()).toContain('(failed)\n  NameError: first')
    expect(digests(chat).join()).toMatch(/tree_task_done g1\.1 \(failed\)\n.*The check of g1\.1/)
  })

  it('names the files that a script wrote, and what it declared', async () => {
    const { chat } = await scenario(SWEEP)
    const script =
      "set -e\ncat > src/slug.js <<'END'\nexport function slug(title) {\n  return title\n}\nEND\nnpm run build"
    await swept([bash(script, 'ok'), ...chores(3)], chat)
    expect(digests(chat).join()).toContain("bash set -e\n  cat > src/slug.js <<'END'\n  export function slug(title)\n")
  })

  it('puts what a script declared under the line that wrote it, and does not repeat its row', async () => {
    const { chat } = await scenario(SWEEP)
    const script = [
      "cat > src/slug.js <<'END'\nexport function slug(title) {\n  return title\n}\nEND",
      "cat >> src/post.js <<'END'\nexport const LIMIT = 3\nEND",
    ].join('\n')
    await swept([bash(script, 'ok'), ...chores(3)], chat)
    expect(digests(chat).join()).toContain(
      "bash cat > src/slug.js <<'END'\n  export function slug(title)\n  cat >> src/post.js <<'END'\n  export const LIMIT = 3\n",
    )
  })

  it('shows what went wrong in a long command that ended with success', async () => {
    const { chat } = await scenario(SWEEP)
    const fatal = 'fatal: not a git repository (or any of the parent directories): .git'
    await swept([bash(`git status --short; ${'ls; '.repeat(30)}`, `${fatal}\na.txt`), ...chores(3)], chat)
    expect(digests(chat).join()).toContain(`\n  ${fatal}`)
  })

  it.each([
    ['a piece of a line', ['totalOf(order', 'sumOf(order'], 'export function sumOf(order: Order): number', 'totalOf('],
    ['a piece with the signs of a pattern', ['totalOf(', '$$sum('], 'export function $$sum(order: Order)', 'totalOf('],
  ])('shows a whole line as an edit of %s left it', async (_, [from, to], now, before) => {
    const { chat } = await scenario(files)
    await swept([read('a.ts'), edit('a.ts', to, from), ...chores(30)], chat)
    expect([now, before].map((words) => occurrences(digests(chat).join(), words))).toEqual([1, 0])
  })

  it('carries edits into what the model wrote before, also into the fields of a type', async () => {
    const { chat } = await scenario(files)
    const content = 'const field = (text) => /[,"]/.test(text)\nexport interface Row {\n  net: number\n}\n'
    const edits = [edit('c.ts', '/[;"]/', '/[,"]/'), edit('c.ts', '[;]', '[;"]'), edit('c.ts', 'gross:', 'net:')]
    await swept([call('write', { file_path: 'c.ts', content }), ...edits, ...chores(30)], chat)
    expect(
      digests(chat)
        .join()
        .match(/^ {2}(const field|export interface).*/gm),
    ).toEqual(['  const field = (text) => /[;]/.test(text)', '  export interface Row { gross: number;'])
  })

  it('has each line once, and none that a later edit took out', async () => {
    const { chat } = await scenario(files)
    const renamed = edit(
      'a.ts',
      'export function sumOf(order: Order): number {',
      'export function totalOf(order: Order): number {',
    )
    await swept([read('a.ts'), read('b7.ts'), renamed, ...chores(30)], chat)
    const [digest] = digests(chat)
    expect(digest).toContain('r2 read, r4 edit')
    expect(['sumOf(', 'totalOf(', 'totalOf7(', 'interface Order'].map((words) => occurrences(digest, words))).toEqual([
      1, 0, 1, 1,
    ])
  })

  it('names the file that a command showed in its own folder', async () => {
    const { chat } = await workspace(files)
    const cat = (workdir, output) => call('bash', { command: 'cat index.ts', workdir, output })
    await swept([cat(undefined, 'const ROOT = 1'), cat('packages/api', 'const API = 1'), ...chores(9)], chat)
    expect(digests(chat)[0]).toContain('r2 read index.ts\n  const ROOT = 1\nr3 read packages/api/index.ts\n  const API')
  })

  it('is bounded for any number of calls, and fades as it grows old', async () => {
    const { chat } = await scenario(files)
    await chat.say('Start.', [together(...times(300, (index) => read(`${index}.ts`))), ...chores(12)])
    expect(digests(chat)).toEqual([expect.stringMatching(/calls r1-r30\d[^]*r300 read 299\.ts/)])
    expect(digests(chat)[0].length).toBeLessThan(8200)
    await chat.say('On.', [...chores(150, 'late'), ...flood()])
    expect(chat.seen).not.toContain('299.ts')
  })

  it('says once that the plan has not moved, and names the current node', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2)), ...chores(60)])
    expect(chat.seen).toMatch(
      /The plan has not moved for \d+ responses\. The current node is step g1\.1\.1 "Step 1\.1"/,
    )
    await chat.say('On.', [done('g1.1.1'), ...flood()])
    expect(chat.seen).not.toContain('has not moved')
  })
})

it('a summary names a file once, however its path was spelt', async () => {
  const { chat, cwd } = await workspace(files)
  await chat.say('Start.', [
    create(tasksOf(2)),
    edit('a.ts'),
    edit(`${cwd}/a.ts`),
    edit('./a.ts'),
    work('a'),
    done('g1.1.1'),
  ])
  expect(chat.seen).toContain('Files written or edited: a.ts\n')
})

it('a fold that leaves a read to trimming keeps the edit made since', async () => {
  const { chat } = await scenario({ tools })
  await chat.say('Start.', [
    create(['Change a', 'Change next.ts']),
    read('/a.ts', 'before'),
    read('/next.ts', 'spared', { size: 6000 }),
    together(edit('/a.ts', '// changed\n// in three\n// places'), work('bulk', 9000)),
    done('g1.1'),
  ])
  expect(chat.seen).not.toContain('<<bulk>>')
  expect(chat.seen).toMatch(/<<before>>[^]*<<spared>>[^]*-old\n\+\/\/ changed\n\+\/\/ in three\n\+\/\/ places/)
})

it("a digest with an interrupted node's work is not folded with the node that went first", async () => {
  const { chat } = await scenario(SWEEP)
  await swept([create(tasksOf(0, 0))], chat)
  await swept([bash('make docs', 'no sphinx\n[exit code: 2]'), start('g1.2'), work('b')], chat)
  await swept([], chat)
  await chat.say('On.', [done('g1.2')])
  expect(chat.seen).toContain('bash make docs (failed)\n  no sphinx')
})

it("a summary lists what the node's files declare", async () => {
  const { chat } = await scenario(files)
  await chat.say('Start.', [
    create(tasksOf(2)),
    read('/a.ts'),
    edit('/a.ts', 'const LIMIT = 3'),
    bash('ls', 'a.ts'),
    done('g1.1.1'),
  ])
  expect(ownMessagesIn(chat.requests.at(-1), 'summary').map(messageText)).toMatchSnapshot()
})
