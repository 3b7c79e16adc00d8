/** Sees which files a command changes, by asking the host's file system before and after. It runs and reads nothing. */

import { once } from 'node:events'
import { basename, dirname, join, resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { argumentsOf } from './content.ts'
import type { ToolCall } from './entry.ts'
import { locate } from './paths.ts'
import { commandOf } from './shell.ts'
import { writeTargets } from './write-targets.ts'

interface Info {
  readonly type: string
  readonly version?: string
}

/** The host's file system, which need not be this machine's. */
interface FileSystem {
  resolve(path: string): Promise<unknown>
  contains(parent: unknown, child: unknown): boolean
  stat(target: unknown): Promise<Info | undefined>
  listDir(target: unknown, signal: AbortSignal): Promise<(Info & { readonly name: string; readonly target: unknown })[]>
}

/** What is at a path or matches a pattern, each with a text that differs once it has changed. */
type Marks = ReadonlyMap<string, string | undefined>

/** A file system that is slower than this holds up no command. */
const PATIENCE_MS = 500
/** Bounds a record. */
const MAX_CHANGED = 200

/** A folder's version changes with whatever anybody does in it. */
const markOf = ({ type, version }: Info): string | undefined => (type === 'file' ? version : type)

/** The marks of each path. One that is outside `folders`, or that cannot be seen in time, is left out. */
async function look(fs: FileSystem, paths: string[], folders: readonly string[]): Promise<Map<string, Marks>> {
  const seen = new Map<string, Marks>()
  const roots = Promise.all(folders.map((folder) => fs.resolve(folder)))
  const signal = AbortSignal.timeout(PATIENCE_MS)
  async function see(path: string): Promise<void> {
    const [start = '', ...rest] = basename(path).split('*')
    const end = rest.at(-1)
    const [within, target] = [await roots, await fs.resolve(end === undefined ? path : dirname(path))]
    const isWithin = (each: unknown): boolean => within.some((root) => fs.contains(root, each))
    if (!isWithin(target)) return
    const info = await fs.stat(target)
    if (!info || end === undefined) return void seen.set(path, new Map(info && [[path, markOf(info)]]))
    const matches = (await fs.listDir(target, signal)).filter(
      ({ name, target: entry }) =>
        name.startsWith(start) && name.endsWith(end) && (start !== '' || !name.startsWith('.')) && isWithin(entry),
    )
    seen.set(path, new Map(matches.map((entry) => [join(dirname(path), entry.name), markOf(entry)])))
  }
  await Promise.race([Promise.allSettled(paths.map(see)), once(signal, 'abort')])
  return new Map(seen)
}

const differing = (before: Marks, after: Marks): string[] =>
  [...before.keys(), ...after.keys()].filter((path) => before.get(path) !== after.get(path))

/**
 * Looks at the files that a call is about to change, if it is a shell's. The function that it gives looks again, and
 * has the absolute paths of those that differ. Only files within `folders` count, and the call starts in the first.
 */
export async function watchCommand(
  ctx: Context,
  call: ToolCall,
  folders: readonly [string, ...string[]],
): Promise<(() => Promise<string[]>) | undefined> {
  const fs = ctx.get('fs') as FileSystem | undefined
  const { workdir } = argumentsOf(call)
  const start = resolve(folders[0], typeof workdir === 'string' ? workdir : '.')
  const paths = writeTargets(commandOf(call) ?? '').map((path) => locate(path, start))
  if (!fs || paths.length === 0) return undefined
  const before = await look(fs, paths, folders)
  if (before.size === 0) return undefined
  return async () => {
    const known = paths.filter((path) => before.has(path))
    const after = await look(fs, known, folders)
    const changed = known.flatMap((path) => {
      const [was, is] = [before.get(path), after.get(path)]
      return was && is ? differing(was, is) : []
    })
    return [...new Set(changed)].slice(0, MAX_CHANGED)
  }
}
