/** Sees which files a command changes, by asking the host's file system before and after. It runs and reads nothing. */

import { resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { argumentsOf } from './content.ts'
import type { ToolCall } from './entry.ts'
import { locate } from './paths.ts'
import { commandOf } from './shell.ts'
import { writeTargets } from './write-targets.ts'

/** The host's file system, which need not be this machine's. */
interface FileSystem {
  resolve(path: string): Promise<unknown>
  contains(parent: unknown, child: unknown): boolean
  stat(target: unknown): Promise<{ readonly type: string; readonly version: string } | undefined>
}

/** A file system that is slower than this holds up no command. */
const PATIENCE_MS = 500

/** A text for each path that differs once it has changed. A path outside `folders`, or one that cannot be seen, has none. */
async function marksOf(fs: FileSystem, paths: string[], folders: readonly string[]): Promise<Map<string, string>> {
  const marks = new Map<string, string>()
  const roots = Promise.all(folders.map((folder) => fs.resolve(folder)))
  async function mark(path: string): Promise<void> {
    const [within, target] = [await roots, await fs.resolve(path)]
    if (!within.some((root) => fs.contains(root, target))) return
    const { type = 'none', version = '' } = (await fs.stat(target)) ?? {}
    // A folder's version changes with whatever anybody does in it.
    marks.set(path, type === 'file' ? version : type)
  }
  const late = Promise.withResolvers<void>()
  const timer = setTimeout(late.resolve, PATIENCE_MS)
  await Promise.race([Promise.allSettled(paths.map(mark)), late.promise])
  clearTimeout(timer)
  return new Map(marks)
}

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
  const before = await marksOf(fs, paths, folders)
  return async () => {
    const known = paths.filter((path) => before.has(path))
    const after = known.length > 0 ? await marksOf(fs, known, folders) : before
    return known.filter((path) => after.has(path) && after.get(path) !== before.get(path))
  }
}
