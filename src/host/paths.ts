/** The folders that DSH works in, found as DSH finds them. */

import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { eventsFrom, type Session } from './session.ts'

/** An absolute path: `~` is the user's home, and a relative path starts from `base`. */
export const locate = (path: string, base = '.'): string =>
  resolve(base, /^~($|[/\\])/.test(path) ? join(homedir(), path.slice(2)) : path)

export function dshHome(): string {
  const { DSH_HOME = '' } = process.env
  return locate(DSH_HOME.trim() ? DSH_HOME : '~/.dsh')
}

/** The folder in which the session began. */
export const firstWorkspaceOf = (session: Session): string => session.header.cwd ?? process.cwd()

/**
 * Where the session's relative paths start: its workspace, until on DSH 0.2 it changes to another folder. It searches
 * the log, so it is for a command or a tool call and not for every step.
 */
export function workspaceOf(session: Session): string {
  const change = eventsFrom(session, 0)?.findLast(({ type }) => (type as string) === 'working-directory/change')
  return (change?.data as { cwd?: string } | undefined)?.cwd ?? firstWorkspaceOf(session)
}
