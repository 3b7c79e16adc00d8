/** `npm run bench`: replays sessions through the real DSH core under each arm, and reports the tokens. */

import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { requestText } from '../../support/requests.ts'
import { progress } from '../table.ts'
import { ARMS, type Arm } from './arms.ts'
import type { Pair } from './figures.ts'
import { optionsOf } from './options.ts'
import { BadInput, stepsOf, type Recording } from './recording.ts'
import { replay } from './replay.ts'
import { armsTable, chartOfMedian, detourLines, sessionsTable, sharesTable, statsLine, type Results } from './report.ts'
import { storedRun } from './stored.ts'

const CHART = resolve(import.meta.dirname, '../../../reports/context.svg')
const CHARTED: Arm[] = [ARMS.stock, ARMS.compaction, ARMS.folds, ARMS.defaults]

async function pairOf(recording: Recording, arm: Arm, printsContext: boolean): Promise<Pair> {
  const { name } = recording
  const steps = stepsOf(recording)
  try {
    let last
    const stock = await storedRun(recording, { ...ARMS.stock, variant: arm.variant })
    const isFresh = arm.config || printsContext
    const run = await (isFresh ? replay(recording, arm, (request) => (last = request)) : storedRun(recording, arm))
    if (printsContext) console.log(`# ${name}\n\n${requestText(last)}\n`)
    return { name, hasPlan: steps.some(({ todo }) => todo?.length), steps: steps.length, run, stock }
  } catch (cause) {
    throw new Error(`${name} could not be replayed in the arm "${arm.name}"`, { cause })
  }
}

async function main({ folder, recordings, arms, focus, ...asked }: ReturnType<typeof optionsOf>): Promise<void> {
  const results: Results = new Map(arms.map((arm) => [arm, []]))
  for (const [arm, pairs] of results) {
    progress(`Replaying: ${arm.name}`)
    for (const recording of recordings) pairs.push(await pairOf(recording, arm, asked.context && arm === focus))
  }
  progress('')
  const pairs = results.get(focus)!
  const parts = [
    folder
      ? `Sessions from ${folder}: ${recordings.length}.`
      : `No folder was given, so these are ${recordings.length} seeded synthetic sessions, not real ones.`,
    `${focus.name}:`,
    asked.detours && detourLines(pairs),
    asked.sessions && sessionsTable(pairs),
    sharesTable(pairs),
    focus.config && statsLine(pairs),
    'Totals as ratios to stock DSH, and detours for each 100 recorded requests:',
    armsTable(results),
    'The model is scripted, so these figures cannot show whether a real one would still finish its task.',
  ]
  console.log(parts.filter((part) => part).join('\n\n'))
  if (!CHARTED.every((arm) => results.has(arm))) return
  mkdirSync(dirname(CHART), { recursive: true })
  writeFileSync(CHART, chartOfMedian(results, CHARTED))
  console.log(`Chart of context per request: ${CHART}`)
}

try {
  await main(optionsOf(process.argv.slice(2)))
} catch (error) {
  console.error(error instanceof BadInput ? error.message : error)
  process.exitCode = 1
}
