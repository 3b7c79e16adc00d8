/**
 * Picks the words of a shell command that may name a file which it changes. This is a sieve, and no parser: a word
 * counts only if the file system then shows a change. It leaves out what is only read, which the person may be editing.
 */

import { dirname, isAbsolute, join } from 'node:path'

/** Bounds the work for one command. */
const MAX_TARGETS = 64
const MAX_PATTERNS = 4
const MAX_WORD = 500
const MAX_CANDIDATES = 1000

const HEREDOC = /(?<!<)<<-? *\\?['"]?([A-Za-z_][\w.-]*)['"]?(.*)[^]*?(?:^\t*\1$|(?![^]))/gm
const TOKEN = /#.*|(?:'[^']*'?|"(?:\\[^]|[^"\\])*"?|\\[^]|[^\s'"\\;&|<>()])+|>+|<+|[\n;&|()]/g
const SEPARATOR = /^[#\n;&|()]/

/** A program or a flag that changes the files which are named after it. */
const CHANGES =
  /^(?:tee|mv|rm|touch|truncate|unlink|patch|checkout|restore|black|isort|format|\w*fmt|--write|--fix|--in-place|(?:Set|Add)-Content|Out-File|(?:New|Move|Remove|Rename)-Item)$/
/** A program that changes only the last. */
const COPIES = /^(?:cp|ln|Copy-Item)$/
/** A program that passes on the text that it is given. */
const PRINTS = /^(?:cat|tee|printf|echo)$/
/** A program and the flag with which it edits in place. To most others, these flags mean something else. */
const IN_PLACE = /\b(?:g?sed|perl|ruby|yq|clang-format) (?:\S+ ){0,8}?-[a-z\d]*i|\b(?:prettier|goimports) -w/i

/** What runs a script within the command, how that writes, and a path in it. */
const INTERPRETER = /(?:^|\/)(?:python[\d.]*|node|bun|deno|tsx|ruby)$/
const SCRIPT_WRITES = /\.write_(?:text|bytes)\(|\b(?:write|append)File(?:Sync)?\(|\bopen\(.{1,200}?['"][wa]b?\+?['"]/
const QUOTED_PATH = /(?<=['"`])[\p{L}\d_./@+*${}%-]+(?=\\?['"`])/gu

/** The name in a shell function's definition, and an argument that may be a file's. */
const DEFINED = /(?<![\w-])[\w-]{1,64}(?= ?\(\) ?\{)/g
const FILE_NAME = /^(?!-)(?=.*[./])[\p{L}\d_./@+-]+$/u

/** A part of a name that is filled in as the command runs. */
const FILLED_IN = /\$?\{[^{}]*\}|\$\w+|%s/g

const unquoted = (word: string): string =>
  word.replace(/'([^']*)'|"([^"]*)"|\\(\W)/g, (_, ...parts: (string | undefined)[]) => parts.slice(0, 3).join(''))

/** A script with blank lines in the place of the texts that are fed to its commands. */
const withoutFedTexts = (script: string): string =>
  script.replace(HEREDOC, (all, _, rest: string) => rest + all.replace(/[^\n]+/g, ''))

/** The words of each simple command, without the texts that are fed to it. */
function commandsIn(script: string): string[][] {
  const commands: string[][] = [[]]
  for (const token of withoutFedTexts(script.replaceAll('\\\n', ' ')).match(TOKEN) ?? []) {
    if (SEPARATOR.test(token)) commands.push([])
    else commands.at(-1)?.push(token)
  }
  return commands
}

function targetsOf(words: readonly string[]): string[] {
  const redirected = words.filter((_, at) => words[at - 1]?.startsWith('>'))
  const plain = words.filter((word, at) => !/^(?:[<>]|\d$)/.test(word) && !/^[<>]/.test(words[at - 1] ?? ''))
  if (plain.slice(0, 2).some((word) => COPIES.test(word))) return [...redirected, ...plain.slice(-1)]
  const changes = plain.some((word) => CHANGES.test(word)) || IN_PLACE.test(plain.join(' '))
  return [...redirected, ...(changes ? plain.slice(1).filter((word) => !word.startsWith('-')) : [])]
}

const putsText = (words: readonly string[]): boolean =>
  (PRINTS.test(words[0] ?? '') || IN_PLACE.test(words.join(' '))) &&
  targetsOf(words).some((word) => !word.startsWith('/dev/'))

/** The indexes of the lines on which a script plainly puts text into a file, or edits one in place. */
export const writingLines = (script: readonly string[]): number[] =>
  withoutFedTexts(script.join('\n'))
    .split('\n')
    .flatMap((line, at) => (commandsIn(line).some(putsText) ? at : []))

/** A word as a path, with `*` for what is filled in. One whose folder or whole name is unknown gives none. */
function pathsOf(word: string): string[] {
  const path = word.length < MAX_WORD ? word.replace(FILLED_IN, '*') : ''
  return /[^*./]/.test(path) && !dirname(path).includes('*') ? [path] : []
}

/** Each path is made only when it is asked for: a loop has one for each of its values in each of its commands. */
function* candidatesIn(script: string): Generator<string> {
  let folder = '.'
  let loopedOver: string[] = []
  const from = (path: string): string =>
    isAbsolute(path) || path.startsWith('~') ? path : join(folder.slice(0, MAX_WORD), path)
  const located = (words: string[]): Iterable<string> => words.values().flatMap(pathsOf).map(from)
  const commands = commandsIn(script)
  const scriptWrites = commands.flat().some((word) => INTERPRETER.test(word)) && SCRIPT_WRITES.test(script)
  const functions = new Set(script.match(DEFINED))
  // A function or a script may write to a file that it is handed.
  let writesArgument = scriptWrites
  for (const words of commands) {
    if (words[0] === 'cd' && words[1]) folder = from(unquoted(words[1]))
    if (words[0] === 'for') loopedOver = words.slice(1, MAX_TARGETS).map(unquoted)
    const [variable = '', , ...values] = loopedOver
    const named = targetsOf(words).map(unquoted)
    yield* located(named)
    if (named.includes(`$${variable}`) || named.includes(`\${${variable}}`)) yield* located(values)
    writesArgument ||= named.some((word) => word.startsWith('$'))
    const [program = '', ...given] = words
    if ((writesArgument && functions.has(program)) || (scriptWrites && INTERPRETER.test(program)))
      yield* located(given.map(unquoted).filter((word) => FILE_NAME.test(word)))
  }
  if (!scriptWrites) return
  const quoted = script.match(QUOTED_PATH)?.filter((word) => /[./]/.test(word)) ?? []
  yield* located(quoted.map((word) => word.replace(/\/$/, '/*')))
}

/** The paths that `script` may change, absolute or from the folder in which it starts. A last name may hold `*`. */
export function writeTargets(script: string): string[] {
  const { plain = [], pattern = [] } = Object.groupBy(new Set(candidatesIn(script).take(MAX_CANDIDATES)), (path) =>
    path.includes('*') ? 'pattern' : 'plain',
  )
  return [...plain.slice(0, MAX_TARGETS), ...pattern.slice(0, MAX_PATTERNS)]
}
