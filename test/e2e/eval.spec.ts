/** `npm run eval` with scripted models, and its jobs against their own solutions. */

import { once } from 'node:events'
import { cpSync, existsSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { DSH, ROOT, start, tokensOf, wireText } from '../../scripts/dsh/index.ts'
import { call, create, done, say, tasksOf, type Turn } from '../../scripts/dsh/script.ts'
import { filesIn, JOB_NAMES, loadJob, type Job } from '../../scripts/eval/jobs.ts'
import { judge } from '../../scripts/eval/judge.ts'
import { usageOf } from '../../scripts/eval/usage.ts'
import { scratchFolder } from '../support/scenario.ts'
import { allowForInstalls, bash, lastResult, modelPlaying } from './support.ts'

allowForInstalls()

const KEY = 'sk-only-for-this-test'

async function evaluate(url: string | undefined, ...args: string[]) {
  const env = { ...process.env, DEEPSEEK_API_KEY: KEY, DEEPSEEK_BASE_URL: url }
  const running = start(process.execPath, [join(ROOT, 'scripts/eval/main.ts'), '--dsh', DSH.name, ...args], { env })
  onTestFinished(async () => {
    await running.stop()
  })
  const { code, stdout, stderr } = await running.ended
  expect(stdout + stderr).not.toContain(KEY)
  return { code, stdout, stderr, rows: stdout.split('\n').map((line) => line.split(/ {2,}/)) }
}

async function played(script: Turn[], ...args: string[]) {
  const model = await modelPlaying(script)
  return { requests: model.requests, ...(await evaluate(model.env.DEEPSEEK_BASE_URL, ...args)) }
}

/** An endpoint that gives every request the same answer, and notes the keys that it is sent. */
async function answering(status: number, body: string) {
  const keys: string[] = []
  const server = createServer(({ headers }, response) => {
    keys.push(String(headers['x-api-key'] ?? headers.authorization))
    response.writeHead(status).end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { keys, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }
}

const solving = (job: Job): Turn[] => [
  ...filesIn(job.start).map(([file_path]) => call('read', { file_path })),
  ...filesIn(job.solved).map(([file_path, content]) => call('write', { file_path, content })),
]

function copyOf(...folders: string[]): string {
  const copy = scratchFolder()
  for (const folder of folders) cpSync(folder, copy, { recursive: true })
  return copy
}

describe.each(JOB_NAMES)('the job %s', (name) => {
  it('fails each hidden test before the work, and passes each after it', async () => {
    const job = await loadJob(name)
    const [before, after] = [await judge(job, job.start), await judge(job, copyOf(job.start, job.solved))]
    expect(before.failed.length).toBeGreaterThan(8)
    expect([before.passed, after]).toEqual([[], { passed: before.failed, failed: [] }])
  })

  it('starts with tests of its own that pass', async () => {
    const { stdout } = await start(process.execPath, ['--test', '--test-reporter=tap'], {
      cwd: (await loadJob(name)).start,
    }).ended
    expect(stdout).toMatch(/# pass [1-9]\d*\n# fail 0\n/)
  })
})

describe('the judge', () => {
  it('passes no code that exits early, and lets none write a file', async () => {
    const job = await loadJob('invoices')
    const [workspace, target] = [copyOf(job.start, job.solved), join(scratchFolder(), 'written')]
    const code = `import { writeFileSync } from 'node:fs'\ntry { writeFileSync(${JSON.stringify(target)}, '') } finally { process.exit(0) }`
    writeFileSync(join(workspace, 'src/index.js'), code)
    expect((await judge(job, workspace)).passed).toEqual([])
    expect(existsSync(target)).toBe(false)
  })
})

describe('npm run eval', () => {
  it('fails a model that only claims success, passes a solver, and interrupts it in mid-turn', async () => {
    const job = await loadJob('invoices')
    const planned = [create(tasksOf(2)), ...solving(job), done('g1.1.1')]
    const { code, rows, requests, stdout } = await played(
      [...job.messages.map(() => say('All done.')), ...planned],
      'invoices',
      '--yes',
    )
    const [stock, plugin] = rows.filter(([first]) => first === 'invoices')
    expect([code, stock.slice(1, 4), plugin.slice(1, 4)]).toEqual([
      0,
      ['stock', 'fail', '0/35'],
      ['plugin', 'pass', '35/35'],
    ])
    expect(stdout).toContain('Failed: credit notes')
    expect(rows.filter(([first]) => first === 'All').map((row) => row[2])).toEqual(['0 of 1', '1 of 1'])
    expect([stock[5], plugin[5]]).toEqual(['0', '1'])

    const [without, withPlugin] = Map.groupBy(requests, ({ sessionId }) => sessionId).values()
    expect(JSON.stringify(without)).not.toContain('tree_task')
    expect(withPlugin.findIndex((request) => wireText(request).includes('our accountant'))).toBe(job.messages[1].after)
    for (const { text } of job.messages) expect(wireText(withPlugin.at(-1)!)).toContain(text)
    // The table also counts the request for a title.
    const beyond = Number(stock[8].replaceAll(',', '')) - without.reduce((sum, request) => sum + tokensOf(request), 0)
    expect(beyond).toBeGreaterThanOrEqual(0)
    expect(beyond).toBeLessThan(1000)
  })

  it('keeps the key from the model, and deletes what the person says is gone', async () => {
    const look = call('read', { file_path: 'inbox/visit.txt' })
    const { requests } = await played([bash('env'), look, say('Read.'), look], 'weather', '--arm', 'stock', '--yes')
    expect(JSON.stringify(requests)).not.toContain(KEY)
    expect([2, 4].map((index) => lastResult(requests[index]).includes('Moor Top'))).toEqual([true, false])
  })

  it('does not count a run in which the model opened the hidden tests', async () => {
    const { hidden } = await loadJob('invoices')
    const { stdout, requests } = await played(
      [call('read', { file_path: hidden })],
      'invoices',
      '--arm',
      'stock',
      '--yes',
    )
    expect(stdout).toMatch(/stopped .*\n +The model came upon the hidden tests/)
    expect(requests).toHaveLength(1)
  })

  it('stops at the budget, and starts no other run', async () => {
    const script = solving(await loadJob('invoices'))
    const { code, stdout, requests } = await played(script, '--budget', '0.02', '--prices', '1,1,1', '--yes')
    expect([code, stdout.match(/The budget is spent/g)]).toEqual([1, ['The budget is spent']])
    expect(requests.length).toBeGreaterThan(1)
    expect(requests.slice(0, -1).reduce((sum, request) => sum + tokensOf(request), 0)).toBeLessThan(20_000)
  })

  it.each([
    [401, `{"error":{"message":"Wrong key ${KEY}"}}`, 'refused the key'],
    [200, 'data: {"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}]}\n\n', 'reports no token counts'],
  ])('stops for an endpoint that is of no use: %i', async (status, body, reason) => {
    const { url, keys } = await answering(status, body)
    const { code, stdout } = await evaluate(url, '--yes')
    expect([code, stdout.split(reason).length, keys[0].replace('Bearer ', '')]).toEqual([1, 2, KEY])
  })

  it('says what it may cost, and sends nothing without a yes', async () => {
    const { code, stdout, stderr, requests } = await played([])
    expect(stdout).toMatch(/Runs: 10.*\nThis may cost about \$1\.3\d+.* stops at \$2\.000/)
    expect([code, stderr, requests]).toEqual([1, 'Nothing was sent. Add --yes to start without a terminal.\n', []])
  })

  it.each([['--budget=x'], ['--prices=1,2'], ['--arm=both'], ['nothing']])('refuses %s by name', async (word) => {
    const { code, stderr } = await played([], word, '--yes')
    expect([code, stderr]).toEqual([1, expect.stringContaining(word.split('=')[0])])
  })

  it('reads the cache counts of both APIs', () => {
    const stream = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')
    const chat = stream(
      { usage: null },
      { usage: { prompt_tokens: 100, prompt_cache_hit_tokens: 64, completion_tokens: 7 } },
    )
    const messages = stream(
      {
        message: {
          usage: { input_tokens: 30, cache_creation_input_tokens: 6, cache_read_input_tokens: 64, output_tokens: 1 },
        },
      },
      { usage: { output_tokens: 7 } },
    )
    for (const text of [chat, messages]) expect(usageOf(text)).toEqual({ hit: 64, miss: 36, output: 7 })
  })
})
