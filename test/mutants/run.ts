/**
 * Mutates machines/ with Stryker. It fails under 95% killed, on a survivor with no explanation, and on an explanation
 * with no survivor. With `--again`, mutants that the last run killed in unchanged code are not run again.
 */

import { execFileSync, execSync } from 'node:child_process'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import config from './stryker.config.json' with { type: 'json' }
import { SURVIVORS } from './survivors.ts'

const LEAST_KILLED = 0.95

interface Results {
  files: Record<string, { source: string; mutants: { status; location; replacement }[] }>
}

const readResults = (): Results => JSON.parse(readFileSync(config.incrementalFile, 'utf8'))
const isKilled = ({ status }) => status === 'Killed' || status === 'Timeout'

/** Stryker cannot tell when a command's tests have changed, so it would never give a survivor another try. */
function forgetSurvivors() {
  const results = readResults()
  for (const file of Object.values(results.files)) file.mutants = file.mutants.filter(isKilled)
  writeFileSync(config.incrementalFile, JSON.stringify(results))
}

/** A name that outlasts edits elsewhere in the file: the line on which the mutant starts, as it reads once mutated. */
function nameOf(path, source, { location: { start, end }, replacement }): string {
  const lines = source.split('\n')
  const mutated =
    lines[start.line - 1].slice(0, start.column - 1) + replacement + lines[end.line - 1].slice(end.column - 1)
  return `${path}: ${mutated.trim().replace(/\s+/g, ' ')}`
}

const { values } = parseArgs({ options: { again: { type: 'boolean' } } })
process.chdir(resolve(import.meta.dirname, '../..'))
execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: import.meta.dirname, stdio: 'inherit' })

if (values.again && existsSync(config.incrementalFile)) forgetSurvivors()
else rmSync(config.incrementalFile, { force: true })

// Each mutant is a process of its own, so keep the compiled code between them.
const env = { ...process.env, NODE_COMPILE_CACHE: resolve('.cache/mutants') }
const stryker = 'test/mutants/node_modules/@stryker-mutator/core/bin/stryker.js'
const LOOP = 'machines/auto-continue.ts'
// The second run adds its results to those of the first, in the incremental file.
for (const [MUTATING, files] of Object.entries({ rest: `machines/*.ts,!${LOOP}`, loop: LOOP })) {
  const args = [stryker, 'run', 'test/mutants/stryker.config.json', '--mutate', files]
  execFileSync(process.execPath, args, { env: { ...env, MUTATING }, stdio: 'inherit' })
}

const mutants = Object.entries(readResults().files).flatMap(([path, file]) =>
  file.mutants.map((mutant) => ({ ...mutant, name: nameOf(path, file.source, mutant) })),
)
const alive = mutants.filter((mutant) => !isKilled(mutant))
const timedOut = mutants.filter(({ status }) => status === 'Timeout').length
const killed = mutants.length - alive.length
const problems = [
  ...alive
    .filter(({ name }) => !SURVIVORS[name])
    .map(({ name, location }) => `Survived at line ${location.start.line}: ${name}`),
  ...Object.keys(SURVIVORS)
    .filter((name) => !alive.some((mutant) => mutant.name === name))
    .map((name) => `Explained, but no longer a survivor: ${name}`),
  ...(killed >= LEAST_KILLED * mutants.length ? [] : [`Fewer than ${LEAST_KILLED * 100}% were killed.`]),
]

const share = ((100 * killed) / mutants.length).toFixed(1)
console.log(`${killed} of ${mutants.length} mutants killed (${share}%), ${timedOut} of them by the time limit.`)
for (const problem of problems) console.error(problem)
process.exitCode = problems.length > 0 ? 1 : 0
