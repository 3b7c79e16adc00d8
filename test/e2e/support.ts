/** Runs scripts in the real dsh, and holds every run to the same promises. */

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { request as post } from 'node:http'
import { dirname, join } from 'node:path'
import { text as bodyOf } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest'
import { Home, ModelServer, succeeded, wireText, type Launch } from '../../scripts/dsh/index.ts'
import { messageText, occurrences } from '../support/requests.ts'
import { scratchFolder } from '../support/scenario.ts'
import { call, create, done, tasksOf, type Turn } from '../../scripts/dsh/script.ts'

/** The first test to run may have to download dsh. */
export const allowForInstalls = () => vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 })

/** One home with the plugin for all tests of a file. */
export function sharedHome(): () => Home {
  let home
  allowForInstalls()
  beforeAll(async () => {
    home = await Home.create('headless')
  })
  afterAll(() => home?.remove())
  return () => home
}

export async function ownHome(options = {}) {
  const home = await Home.create('headless', options)
  onTestFinished(home.remove)
  return home
}

/** A model that is closed when the test ends, and must not have refused a request. */
export async function modelPlaying(script: Iterable<Turn>) {
  const model = await ModelServer.start(script)
  onTestFinished(async () => {
    await model.close()
    expect(model.faults).toEqual([])
  })
  return model
}

/** The files `a.txt` to `f.txt` each hold their own `<<tag>>`, and enough text to be worth folding. */
const WORK_FILES = Object.fromEntries(
  ['a', 'b', 'c', 'd', 'e', 'f'].map((tag) => [`${tag}.txt`, `<<${tag}>>\n${'filler text\n'.repeat(200)}`]),
)

export function workspace(files: Record<string, string> = {}) {
  const folder = scratchFolder()
  for (const [name, text] of Object.entries({ ...WORK_FILES, ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  return folder
}

export const read = (tag) => call('read', { file_path: `${tag}.txt` })
export const bash = (command, more = {}) => call('bash', { command, description: 'Run it', ...more })

/** On a machine where DSH has no sandbox, set DSH_PERMISSION_MODE=danger-full-access. */
const { DSH_PERMISSION_MODE } = process.env

type Options = Launch & Partial<Pick<ModelServer, 'review'>>

/** The overlay row that offers the preset `auto`, from DSH 0.2 on. */
export const AUTO_REVIEW = { insert: [{ id: 'auto-review', name: '@deepseek-ai/dsh-experimental-auto-review' }] }

/** Runs one task to its end, by default with the plugin on. */
export async function run(home: Home, script: Iterable<Turn>, launch: Options & { args?: string[] } = {}) {
  const model = await modelPlaying(script)
  if (launch.review) model.review = launch.review
  const { args = ['Do the work.'], cwd = workspace(), env } = launch
  const running = home.start(args, {
    config: { enabled: true },
    ...launch,
    cwd,
    env: { ...model.env, DSH_PERMISSION_MODE, ...env },
  })
  onTestFinished(async () => {
    await running.stop()
  })
  const { stdout, stderr } = await succeeded(running)
  const { requests, answers } = model
  const texts = requests.map(wireText)
  return { stdout, stderr, requests, answers, texts, seen: texts.at(-1) ?? '' }
}

/**
 * Like `run`, but a person types `lines`, messages and slash commands, each once the agent is at rest. With `sessionId`
 * they go to a stored session. The line `Stay` waits for a `bystander`'s `Leave`. Also gives the `sessionId`, its `format`, its `events`, and the commands' `replies`.
 * Several lists of lines go to a new session each, and `sessions` has those four for every one.
 */
export async function converse(
  home: Home,
  lines: string[] | string[][],
  script: Iterable<Turn> = [],
  launch: Options & { sessionId?: string } = {},
) {
  const report = join(scratchFolder(), 'report.json')
  const config = { sessionId: launch.sessionId, talks: Array.isArray(lines[0]) ? lines : [lines], report }
  const person = { id: 'person', name: new URL('person.ts', import.meta.url).href, config }
  const patch = [...(launch.patch ?? []), { id: 'headless-runner', disabled: true }, { insert: [person] }]
  const ran = await run(home, script, { ...launch, patch })
  const sessions = JSON.parse(readFileSync(report, 'utf8'))
  return { ...ran, ...sessions.at(-1), sessions }
}

/**
 * A person who acts in mid-turn, once `row` is in a launch's `patch`. `does` takes a slash command and gives its reply;
 * or `Stop`, `Leave`, or `Panel`, which gives the run as the web UI is sent it.
 * With `approvals`, each shell call brings up a prompt, and these are the answers.
 */
export function bystander(approvals?: ('allowed-once' | 'rejected')[]) {
  const socket = join(scratchFolder(), 'socket')
  const name = new URL('bystander.ts', import.meta.url).href
  const does = (line: string): Promise<string> =>
    new Promise((resolve, reject) => {
      post({ socketPath: socket, method: 'POST', agent: false }, (response) => resolve(bodyOf(response)))
        .on('error', reject)
        .end(line)
    })
  return { row: { insert: [{ id: 'bystander', name, config: { socket, approvals } }] }, does }
}

/** The text of each result of the model's own calls in a log, also of those that were folded. */
export const repliesIn = (events): string[] =>
  events
    .filter(({ type, surfaceOp }) => type === 'tool/result' && surfaceOp === 'append')
    .map(({ data }) => messageText(data.message))

/** The latest tool result in a request. */
export const lastResult = (request): string => request.messages.findLast(({ role }) => role === 'tool').content

export const ONE_FOLD = [create(tasksOf(2)), read('a'), done('g1.1.1')]

/** Plays `ONE_FOLD` with no config of its own, and expects the step's result in the place of its work. */
export async function expectFold(home: Home, options: string[] = []) {
  const { texts, seen } = await run(home, ONE_FOLD, { config: undefined, args: [...options, 'Do the work.'] })
  expect(texts.at(-2)).toContain('<<a>>')
  expect(seen).not.toContain('<<a>>')
  expect(occurrences(seen, 'result of g1.1.1;')).toBe(1)
}
