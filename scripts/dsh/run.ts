/** Starts programs and collects what they print. */

import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'

export interface Ended {
  readonly code: number | null
  readonly signal: NodeJS.Signals | null
  readonly stdout: string
  readonly stderr: string
}

export interface Running {
  readonly child: ChildProcess
  readonly ended: Promise<Ended>
  /** The first match in what the program has printed or will print. Rejects if it ends without one. */
  printed(pattern: RegExp): Promise<RegExpExecArray>
  /** Signals the program, and waits until it has ended. */
  stop(signal?: NodeJS.Signals): Promise<Ended>
}

const live = new Set<ChildProcess>()

/** Ends every program that is still running. Their `ended` never settles. */
async function stopAll(): Promise<void> {
  for (const child of live) child.removeAllListeners('close').kill()
  await Promise.all([...live].map((child) => once(child, 'exit')))
}

/** Has Ctrl-C or a kill end the programs before this process, whose exit removes their scratch homes. */
export function exitOnSignal(): void {
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.on(signal, () => void stopAll().then(() => process.exit(128 + constants.signals[signal])))
}

export function start(command: string, args: readonly string[], options: SpawnOptions = {}): Running {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options })
  live.add(child.on('exit', () => live.delete(child)))
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]?.setEncoding('utf8').on('data', (text: string) => {
      output[name] += text
      child.emit('output')
    })
  }
  const ended = new Promise<Ended>((resolve, reject) => {
    child.on('error', reject).on('close', (code, signal) => resolve({ code, signal, ...output }))
  })
  return {
    child,
    ended,
    printed: (pattern) =>
      new Promise((resolve, reject) => {
        const look = (): void => {
          const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr)
          if (match) resolve(match)
          else child.once('output', look)
        }
        look()
        ended.then((end) => reject(failure(`${command} ended without printing ${pattern}`, end)), reject)
      }),
    stop(signal = 'SIGTERM') {
      child.kill(signal)
      return ended
    },
  }
}

const failure = (what: string, { stdout, stderr }: Ended): Error => new Error(`${what}\n${stdout}${stderr}`.trim())

/** Waits for a program, and throws with its output unless it succeeded. */
export async function succeeded({ child, ended }: Running): Promise<Ended> {
  const end = await ended
  if (end.code !== 0) throw failure(`${child.spawnargs.join(' ')} ended with ${end.code ?? end.signal}`, end)
  return end
}
