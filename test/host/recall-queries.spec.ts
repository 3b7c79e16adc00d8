import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { recall } from '../../scripts/dsh/script.ts'
import { randomFrom } from '../support/random.ts'
import { bestHit, foldedChat, pageText, recallNow, show, showing } from '../support/recall.ts'
import { scenario } from '../support/scenario.ts'

const refsIn = (reply): string[] => reply.match(/^r\d+/gm) ?? []
const padding = 'compiling module\n'.repeat(40)

/** Thirty texts, each of some of these sentences. */
function proseOf(sentences: string[]): string[] {
  const random = randomFrom(3)
  return Array.from({ length: 30 }, () => sentences.filter(() => random() < 0.4).join('\n'))
}

describe('a recall query', () => {
  it.each([
    ['a part of an identifier', 'const maxRetryDelayMs = 4', 'retrydelay'],
    ['a Windows path', 'wrote C:\\Users\\a b\\[id].tsx', 'C:\\Users\\a b\\[id].tsx'],
    ['pattern characters', 'matched (a+)+$ twice', '(a+)+$'],
    ['Chinese', '错误：数据库连接池已耗尽，请重试', '连接池'],
    ['Chinese words in another order', '错误：数据库连接池已耗尽，请重试', '耗尽数据库'],
    ['Cyrillic in another case', 'ОШИБКА доступа', 'ошибка'],
    ['Thai', 'การเชื่อมต่อล้มเหลว', 'ล้มเหลว'],
    ['decomposed accents', 'opened cafe\u0301.txt', 'café.txt'],
    ['an emoji', 'build 🔥 broke', '🔥'],
    ['a phrase across lines', 'cannot open\n   the file', 'cannot open the file'],
    ['a question', 'listening on port 8471', 'Which port was it listening on?'],
    ['a whole word before a longer one', 'code E42 here', 'E42'],
  ])('finds %s', async (_, text, query) => {
    const chat = await foldedChat(['the file was here', text, 'code E420 and the other file'])
    expect(bestHit(await recallNow(chat, { query })).ref).toBe('r3')
  })

  it.each([
    ['getUserById(7)', 'get_user_by_id'],
    ['def get_user_by_id(n):', 'getUserById'],
    ['--max-retry-delay', 'MAX_RETRY_DELAY'],
    ['class HTTPServerPool', 'http_server_pool'],
    ['call getUserById now', 'get user by id'],
    ['request timeout after 30s', 'timeouts'],
    ['two timeouts', 'timeout'],
    ['no retry is left', 'retries'],
    ['three retries', 'retry'],
    ['the sandbox', 'sandboxes'],
    ['cannot migrate', 'migrating'],
    ['const userId = 4', 'user_ids'],
    ['see config.yaml', 'config\\.yaml'],
    ['fatal: E_QUOTA', '\\bE_QUOTA\\b'],
    ['fatal: disk is full', 'fatal.*full'],
    ['fatal: E_QUOTA', '^(E_QUOTA|E_DISK)$'],
    ['fatal: E_QUOTA', 'E_DISK\\|E_QUOTA'],
    ['fatal: E_QUOTA', 'E_DISK OR E_QUOTA'],
    ['fatal: E_QUOTA', 'E_DISK,E_QUOTA'],
    ['if (a || b)', '||'],
    ['ran ps aux | grep node', 'ps aux | grep node'],
  ])('finds "%s" by %s', async (text, query) => {
    const reply = await recallNow(await foldedChat(['a user ran node', text, 'the module was built']), { query })
    expect(bestHit(reply)).toMatchObject({ ref: 'r3', excerpt: text })
    expect(reply).not.toContain('near spelling')
  })

  it('finds a word after any one slip of the hand, and says that the spelling differs', async () => {
    const words = ['ECONNREFUSED', 'get_user_by_id', 'quorum']
    const chat = await foldedChat(words.map((word) => `${padding}saw ${word} here\n${padding}`))
    for (const [index, word] of words.entries()) {
      const letters = word.replaceAll('_', '').split('')
      const slips = letters.flatMap((letter, at) => [
        letters.toSpliced(at, 1),
        letters.toSpliced(at, 1, 'x'),
        letters.toSpliced(at, 0, 'x'),
        letters.toSpliced(at, 2, letters[at + 1] ?? 'x', letter),
      ])
      for (const query of slips.map((slip) => slip.join(''))) {
        const { ref, excerpt } = bestHit(await recallNow(chat, { query }))
        expect([query, ref, excerpt]).toEqual([query, `r${index + 2}`, expect.stringContaining(word)])
      }
    }
    expect(await recallNow(chat, { query: 'qourum' })).toContain('r4 show (node g1.1.1), in a near spelling, at')
    expect(await recallNow(chat, { query: 'qourmu' })).toMatch(/^No match/)
  })

  it('finds a file that was asked for in the wrong folder', async () => {
    const chat = await foldedChat(['src/lib/other.ts', 'src/billing/invoice.ts'])
    expect(refsIn(await recallNow(chat, { query: 'lib/invoice.ts' }))).toEqual(['r3'])
  })

  it('puts the spelling that was asked for first, and looks for no near miss of a word that is there', async () => {
    const chat = await foldedChat(['getUserById', 'get_user_by_id', 'getUserByIdx', 'setUserById'])
    expect(refsIn(await recallNow(chat, { query: 'getUserById' }))).toEqual(['r2', 'r4', 'r3'])
  })

  it('shows each alternative on the first page, however often another occurs', async () => {
    const logs = (code) => Array.from({ length: 20 }, (_, shard) => `${code} in shard ${shard}`)
    const chat = await foldedChat([...logs('E_TIMEOUT'), ...logs('E_QUOTA')])
    expect(await chat.ask(recall({ query: 'E_QUOTA|E_TIMEOUT' }))).toMatch(
      /^Matches: 40.*\n.*\n {2}E_QUOTA.*\n.*\n {2}E_TIMEOUT/,
    )
  })

  it('shows each of ten names, wherever they stand in one output', async () => {
    const names = Array.from({ length: 10 }, (_, index) => `handleCase${index}`)
    const chat = await foldedChat([[...Array(30).fill(names[0]), ...names].join(`\n${padding}`)])
    const reply = await recallNow(chat, { query: names.join(' ') })
    expect(names.filter((name) => !reply.includes(name))).toEqual([])
  })

  const english = proseOf([
    'What was the reason for the delay? Nobody knew.',
    'The reason for the change was never given.',
    'This is what the server was built for.',
    'Why did the team meet? We did not say.',
    'The database holds every order.',
    'A test may fail when the build is old.',
  ])
  const chinese = proseOf([
    '延迟的原因是什么？没有人知道。',
    '为什么要修改？原因没有说明。',
    '数据库保存所有订单。',
    '这个测试之前失败了。',
  ])

  it.each([
    ['what was the reason for the ECONNREFUSED', 'connect ECONNREFUSED 127.0.0.1:5432', english],
    ['what was the reason for the econnrefused?', 'connect ECONNREFUSED 127.0.0.1:5432', english],
    ['Why did the database migration fail?', 'migrations failed: column exists', english],
    ['why did we get the ECONREFUSED', 'connect ECONNREFUSED 127.0.0.1:5432', english],
    ['ECONNREFUSED的原因是什么？', 'connect ECONNREFUSED 127.0.0.1:5432', chinese],
    ['为什么连接池耗尽了？', '错误：连接池已耗尽', chinese],
    ['之前迁移失败的原因是什么', '迁移失败：列已存在', chinese],
  ])('answers "%s" among thirty texts of prose', async (query, line, prose) => {
    const chat = await foldedChat([`${padding}${line}\n${padding}`, ...prose])
    expect(bestHit(await recallNow(chat, { query }))).toMatchObject({
      ref: 'r2',
      excerpt: expect.stringContaining(line),
    })
  })

  it('puts words that stand together before the same words far apart', async () => {
    const chat = await foldedChat([`${padding}the pool is empty`, `empty\n${padding}pool`])
    expect(refsIn(await recallNow(chat, { query: 'empty pool' }))).toEqual(['r2', 'r3'])
  })

  it('gives a bounded reply of whole characters, whatever it is', async () => {
    const chat = await foldedChat([
      `${'😀'.repeat(300)} a|b (c) [d] \\e ^f$ 错误 `.repeat(40),
      'a'.repeat(50_000),
      ' '.repeat(50_000),
    ])
    const pieces = fc.constantFrom(
      ...'a b | \\ ( ) [ ] . * + ? ^ $ _ - , 😀 \ud83d \ude00 错 é aaaaa OR'.split(' '),
      ' ',
      '\n',
    )
    for (const query of await fc.sample(fc.string({ unit: pieces, minLength: 1, maxLength: 40 }), {
      seed: 1,
      numRuns: 300,
    })) {
      const reply = await recallNow(chat, { query })
      expect([query, reply]).toEqual([
        query,
        expect.stringMatching(query.trim() ? /^(Matches: |No match)/ : /bad-arguments/),
      ])
      expect(reply.isWellFormed()).toBe(true)
    }
  })
})

describe('several matches in one output', () => {
  const logOf = (count) => Array.from({ length: count }, (_, at) => `${padding}FAIL test/case-${at}.spec.ts\n`).join('')

  it('are all shown, each with an offset that reads it', async () => {
    const chat = await foldedChat([logOf(3)])
    const reply = await chat.ask(recall({ query: 'FAIL' }))
    const offsets = [...reply.matchAll(/at offset (\d+)/g)].map(([, offset]) => Number(offset))
    const firstCase = (text) => /case-\d/.exec(text)?.[0]
    const pages = await Promise.all(offsets.map((offset) => recallNow(chat, { ref: 'r2', offset })))
    expect(reply.match(/case-\d/g)).toEqual(['case-0', 'case-1', 'case-2'])
    expect(pages.map(pageText).map(firstCase)).toEqual(['case-0', 'case-1', 'case-2'])
  })

  it('are counted when they are too many to show', async () => {
    const reply = await recallNow(await foldedChat([logOf(30)]), { query: 'FAIL' })
    expect(reply.match(/FAIL/g)).toHaveLength(8)
    expect(reply).toMatch(/\n {2}and at (\d+, ){7}\d+ and 14 more$/)
  })

  it('are quoted once when the same output came twice', async () => {
    const reply = await recallNow(await foldedChat([logOf(1), logOf(1)]), { query: 'FAIL' })
    expect(reply).toMatch(/r3 .*\n.*FAIL.*\nr2 .*: as in r3$/)
  })
})

describe('a spilled output', () => {
  const hint = 'Use read with offset/limit, or grep this path to search within it.'

  it.each([
    [`head\n\n(Omitted 90000 bytes. Full formatted result stored at: /tmp/a b/1.txt. ${hint})`],
    [`a.ts:1: head\n\n(Showing 5 of 23 matches. Full grep result stored at: /tmp/a b/1.txt. ${hint})`],
    ['head\n[output truncated; full output: /tmp/a b/1.txt]\n[exit code: 1]'],
  ])('has its file named, whether or not the rest matches: %s', async (output) => {
    const chat = await foldedChat([output, 'E_OTHER', 'tail\n[output truncated; full output: (unavailable)]'])
    for (const query of ['E_OMITTED', 'E_OTHER'])
      expect(await recallNow(chat, { query })).toMatch(
        /grep or read .*\nr2 show \(node g1\.1\.1\): \/tmp\/a b\/1\.txt$/,
      )
  })

  it('has its file named while its first part is still in view, and with no plan', async () => {
    const { chat } = await scenario({ tools: showing(['tail\n[output truncated; full output: /tmp/1.txt]']) })
    await chat.say('Start.', [show(0), recall({ query: 'E_OMITTED' })])
    expect(chat.replies.at(-1)).toMatch(/^No match.*\n.*\nr1 show: \/tmp\/1\.txt/)
  })
})
