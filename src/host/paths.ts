/** The folders that DSH works in, found as DSH finds them. */

import { homedir } from 'node:os'
import { isAbsolute, join, relative, resolve } from 'node:path'
import type { Session } from './session.ts'

/** An absolute path: `~` is the user's home, and a relative path starts from `base`. */
export const locate = (path: string, base = '.'): string =>
  resolve(base, /^~($|[/\\])/.test(path) ? join(homedir(), path.slice(2)) : path)

/** An absolute path from `folder` on if it lies there, and else as it is. */
export function shortened(path: string, folder: string): string {
  const inside = relative(folder, path)
  return inside.startsWith('..') || isAbsolute(inside) ? path : inside || '.'
}

export function dshHome(): string {
  const { DSH_HOME = '' } = process.env
  return locate(DSH_HOME.trim() ? DSH_HOME : '~/.dsh')
}

/** The folder in which the session began. */
export const firstWorkspaceOf = (session: Session): string => session.header.cwd ?? process.cwd()
