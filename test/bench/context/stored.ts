/** Keeps the runs that the plugin has no part in, so that tuning it replays only its own arms. */

import { createHash } from 'node:crypto'
import { existsSync, globSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Arm } from './arms.ts'
import type { Recording } from './recording.ts'
import { replay, type Run } from './replay.ts'
import { varied } from './variants.ts'

const ROOT = resolve(import.meta.dirname, '../../..')
/** All that such a run depends on, beside its recording and its arm. */
const SOURCES = [
  'package-lock.json',
  'test/bench/context/*.ts',
  'test/support/{chat,host,requests,scripted-model}.ts',
  'scripts/dsh/pairing.ts',
]

const hashOf = (...parts: (string | Buffer)[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex')

const method = hashOf(
  ...globSync(SOURCES, { cwd: ROOT })
    .toSorted()
    .map((file) => readFileSync(join(ROOT, file))),
)

/** Replays an arm without the plugin, unless `folder` has its run already. */
export async function storedRun(recording: Recording, arm: Arm, folder = join(ROOT, '.cache/bench')): Promise<Run> {
  const { records } = arm.variant ? varied(recording, arm.variant) : recording
  const file = join(folder, `${hashOf(method, arm.name, JSON.stringify(records))}.json`)
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'))
  const run = await replay(recording, arm)
  mkdirSync(folder, { recursive: true })
  // Another benchmark may be reading the folder.
  writeFileSync(`${file}.${process.pid}`, JSON.stringify(run))
  renameSync(`${file}.${process.pid}`, file)
  return run
}
