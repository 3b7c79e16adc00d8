/** Reads and writes plan files. Whatever the file system refuses becomes a `Refused` that names the file. */

import { constants, type Stats } from 'node:fs'
import { access, chmod, mkdir, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { LIMITS, Refused } from '../protocol/contract.ts'
import { cannot, notAFile, notUtf8, tooLarge } from '../text/plan-files.ts'

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code

async function attempt<T>(verb: 'read' | 'write', path: string, job: () => Promise<T>): Promise<T> {
  try {
    return await job()
  } catch (error) {
    const code = codeOf(error)
    throw code ? new Refused(cannot(verb, path, code)) : error
  }
}

/** What is at a path, if anything is. */
export const look = (verb: 'read' | 'write', path: string): Promise<Stats | undefined> =>
  attempt(verb, path, () =>
    stat(path).catch((error: unknown) => (codeOf(error) === 'ENOENT' ? undefined : Promise.reject(error))),
  )

/** The text, with its BOM if it has one. */
export function decode(bytes: Uint8Array, path: string): string {
  // UTF-16 and most binary files are full of zero bytes, which are valid UTF-8.
  if (bytes.includes(0)) throw new Refused(notUtf8(path, 'zero bytes'))
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    throw new Refused(notUtf8(path, 'invalid bytes'))
  }
}

/** The text of a regular file. It never waits on a pipe, and never reads more than one byte past the limit. */
export const readText = (path: string): Promise<string> =>
  attempt('read', path, async () => {
    const stats = await stat(path)
    if (!stats.isFile()) throw new Refused(notAFile(path, stats.isDirectory()))
    if (stats.size > LIMITS.importBytes) throw new Refused(tooLarge(path, stats.size))
    const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK)
    const bytes = await buffer(file.createReadStream({ end: LIMITS.importBytes }))
    if (bytes.length > LIMITS.importBytes) throw new Refused(tooLarge(path, bytes.length))
    return decode(bytes, path)
  })

/** Makes a file and its folders, or returns false if the name is taken. A failed write leaves no half file. */
export const writeNew = (path: string, text: string, mode: number): Promise<boolean> =>
  attempt('write', path, async () => {
    await mkdir(dirname(path), { recursive: true })
    const file = await open(path, 'wx', mode).catch((error: unknown) =>
      codeOf(error) === 'EEXIST' ? undefined : Promise.reject(error),
    )
    if (!file) return false
    try {
      await file.writeFile(text).finally(() => file.close())
    } catch (error) {
      await rm(path, { force: true })
      throw error
    }
    return true
  })

/** Replaces a file's text in one step, so that no reader and no crash meets half of it. Links and the mode stay. */
export const replaceText = (path: string, text: string): Promise<void> =>
  attempt('write', path, async () => {
    const target = await realpath(path)
    await access(target, constants.W_OK)
    const { mode } = await stat(target)
    const next = join(dirname(target), `.${crypto.randomUUID()}.tmp`)
    try {
      await writeFile(next, text, { mode, flush: true })
      await chmod(next, mode)
      await rename(next, target)
    } finally {
      await rm(next, { force: true })
    }
  })
