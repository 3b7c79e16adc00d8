/** What the plugin knows of the host's tools for files: which file a call uses, and which of its lines. */

import { argumentsOf, textOf } from './content.ts'
import type { Content, FileUse, ToolCall } from './entry.ts'
import { commandOf } from './shell.ts'

/** A later host's tool that edits several files. One that fails part-way is not rolled back. */
export const PATCH_TOOL = 'apply_patch'

/** The lines with which a later host's patch names its files. */
const PATCHED_FILE = /(?<=^\*\*\* (?:(?:Add|Update|Delete) File|Move to): ).+$/gm
/** A command that does nothing but show one file, or some lines of it. */
const SHOWS_FILE = /^(?:cat(?: -n)?|sed -n ['"]?(\d+),(\d+)p['"]?) +([\w./][\w./@+-]*)$/
/** The most lines that `read` shows unless it is told otherwise, and how it ends when it shows fewer than were asked for. */
const READ_LIMIT = 2000
const SHOWN = /Showing lines (\d+)-(\d+)[^\n]*(\n<\/content>)?$/

const ALL: FileUse['lines'] = [1, Infinity]
const NO_FILES: readonly FileUse[] = []

const use = (path: unknown, does: FileUse['does'], lines = ALL): readonly FileUse[] =>
  typeof path === 'string' ? [{ path, does, lines }] : NO_FILES

const positive = (value: unknown, otherwise: number): number => (Number(value) > 0 ? Number(value) : otherwise)

export function fileUsesOf(call: ToolCall): readonly FileUse[] {
  switch (call.name) {
    case 'read': {
      const { file_path: path, offset, limit } = argumentsOf(call)
      const first = positive(offset, 1)
      return use(path, 'read', [first, first + positive(limit, READ_LIMIT) - 1])
    }
    case 'write':
    case 'edit':
      return use(argumentsOf(call).file_path, call.name)
    case 'str_replace_editor': {
      const { path, command, view_range: range } = argumentsOf(call)
      const [first, last] = Array.isArray(range) ? (range as unknown[]) : []
      if (command === 'view') return use(path, 'read', [positive(first, 1), positive(last, Infinity)])
      return use(path, command === 'create' ? 'write' : 'edit')
    }
    case PATCH_TOOL: {
      const { input } = argumentsOf(call)
      const paths = typeof input === 'string' ? input.match(PATCHED_FILE) : null
      return paths?.flatMap((path) => use(path, 'edit')) ?? NO_FILES
    }
    default: {
      const shown = commandOf(call)?.match(SHOWS_FILE)
      if (!shown) return NO_FILES
      const [, first, last, file = ''] = shown
      const { workdir } = argumentsOf(call)
      const path = workdir && typeof workdir === 'string' && !file.startsWith('/') ? `${workdir}/${file}` : file
      return use(path, 'read', [positive(first, 1), positive(last, Infinity)])
    }
  }
}

/** The paths that these uses change. */
export const changedPaths = (uses: readonly FileUse[]): string[] =>
  uses.filter(({ does }) => does !== 'read').map(({ path }) => path)

/** The lines that a call has shown. A read that reached the end of its file stands for all that follow. */
export function linesShown({ does, lines }: FileUse, reply: Content): FileUse['lines'] {
  if (does !== 'read') return lines
  const end = textOf(reply).slice(-200)
  const [, first, last] = SHOWN.exec(end) ?? []
  if (first && last) return [Number(first), Number(last)]
  return end.includes('(End of file') || lines[1] - lines[0] + 1 === READ_LIMIT ? [lines[0], Infinity] : lines
}

/** What tools put before a file's line: its number, and in a search's output its path. */
const LINE_PREFIX = /^(?: *\d+(?:[→\t]|: ?)|Line \d+: |[^\s:]+\.\w+[:-]\d+[:-]|\d+-)/

/** The lines of a tool's output as they are in their file. */
export const withoutPrefixes = (output: readonly string[]): string[] =>
  output.map((line) => line.replace(LINE_PREFIX, ''))

/** The text that a call put into a file, and the text that it took out. */
export function textChanged(call: ToolCall, path: string): { readonly added: string; readonly removed: string } {
  const values = argumentsOf(call)
  const text = (...keys: string[]): string =>
    keys.map((key) => values[key]).find((value) => typeof value === 'string') ?? ''
  if (call.name !== PATCH_TOOL)
    return { added: text('content', 'new_string', 'file_text', 'new_str'), removed: text('old_string', 'old_str') }
  const name = path.split(/[/\\]/).at(-1) ?? ''
  const part = text('input')
    .split(/^(?=\*\*\* \w+ File: )/m)
    .find((each) => each.match(PATCHED_FILE)?.some((file) => file.endsWith(name)))
  const marked = (pattern: RegExp): string => part?.match(pattern)?.join('\n') ?? ''
  return { added: marked(/(?<=^\+).*/gm), removed: marked(/(?<=^-).*/gm) }
}
