/** Where plan files are, and what they are called. */

import { join, sep } from 'node:path'
import type { TreeNode } from '../../machines/index.ts'
import { dshHome, locate } from '../host/paths.ts'

const MAX_TITLE = 40
const SESSION_TAIL = 8

/** The folder for exports, and for the plans of dsh-tree-task-flow. */
export const rootOf = (rootDir: string | null | undefined): string =>
  rootDir?.trim() ? locate(rootDir) : join(dshHome(), 'dsh-task-tree')

/** A path as a person typed or pasted it: bare, in quotes, or with a shell's backslash before each space. */
export function typedPath(typed: string): string {
  const quoted = /^(?:"(.*)"|'(.*)'|`(.*)`|“(.*)”|‘(.*)’)$/s.exec(typed)
  if (quoted) return quoted.slice(1).join('')
  return sep === '/' ? typed.replaceAll('\\ ', ' ') : typed
}

/** Only letters and digits, so that no text can leave its folder or mean something to a shell. */
const slug = (text: string, max: number): string =>
  Array.from(
    text
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join('-') ?? '',
  )
    .slice(0, max)
    .join('')
    .replace(/-$/, '')

/** For example `add-search-1f0c9a2e-g1.md`, and `add-search-1f0c9a2e-g1-2.md` for the second copy. */
export function exportName(goal: TreeNode, sessionId: string, copy: number): string {
  const parts = [slug(goal.title, MAX_TITLE), slug(sessionId.slice(-SESSION_TAIL), SESSION_TAIL), goal.id]
  return `${[...parts, copy > 1 && copy].filter(Boolean).join('-')}.md`
}

/** Where dsh-tree-task-flow kept a session's plan. */
export const flowPlanPath = (root: string, sessionId: string): string =>
  join(root, 'plans', `${sessionId.replace(/[/\\]/g, '_')}.json`)

/** `tasks.json#api` names a file, and one of task-master's tags in it. */
export function splitTag(name: string): { path: string; tag?: string } {
  const [, path = name, tag] = /^(.*\.json)#([^/\\]+)$/i.exec(name) ?? []
  return { path, tag }
}
