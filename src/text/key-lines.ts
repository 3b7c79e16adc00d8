/** Picks the lines of a text that say most. It goes by their shape, and knows no language's grammar. */

import { writingLines } from '../host/write-targets.ts'
import { clip, cut, oneLine } from '../protocol/strings.ts'

/** Bounds the time for one text. A host's tools show less than this at once. */
const MAX_SCANNED = 100_000
const MAX_LINE = 140
const MAX_WITH_FIELDS = 280

const COMMENT = /^(\/\/|\/?\*|#|--|;|<|"""|''')/
const STATEMENT =
  /^(if|else|elif|for|foreach|while|do|switch|case|default|try|catch|except|finally|with|return|await|throw|raise|yield|match|when|select|defer|go|import|from|package|using|use|require)\b/
/** A name, after any words that say what kind of thing it is, and then its parameters, body, type or value. */
const DECLARES = /^[\p{L}_$][\p{L}\p{N}_$<>[\],.*&:? -]*(\(|\{|=[^=]|:$)/u
/** What a method's first line looks like, and a call or an assignment does not. */
const METHOD = /^[\p{L}\p{N}_$<>[\],*&: ]+\(.*[{:]$/u
/** A name that is a constant, or that follows a word such as `type`, with a type or a value. */
const DEFINES = /^(\p{Ll}+ )+[\p{L}_]\w*\p{Lu}\w* \S+$|^\p{Lu}\w+( [\w.]+)? += /u
const HEADING = /^#{1,4} \S/

interface Line {
  readonly depth: number
  readonly text: string
}

const linesOf = (lines: readonly string[]): Line[] =>
  lines.flatMap((line) => {
    const text = line.trimStart()
    const indent = line.slice(0, line.length - text.length).replaceAll('\t', '    ')
    return text === '' ? [] : { depth: indent.length, text: cut(text, MAX_WITH_FIELDS).trimEnd() }
  })

/** A type's first line, with as many of its fields as fit. */
function withFields(lines: readonly Line[], at: number): string {
  const { depth = 0, text = '' } = lines[at] ?? {}
  let joined = text
  for (let next = at + 1, field = lines[next]; field && field.depth > depth; field = lines[(next += 1)]) {
    if (joined.length > MAX_WITH_FIELDS || METHOD.test(field.text)) break
    if (!COMMENT.test(field.text))
      joined += ` ${field.text.replace(/\s*(\/\/|#|`).*/, '').replace(/(?<![,;({[])$/, ';')}`
  }
  return clip(oneLine(joined), MAX_WITH_FIELDS)
}

/** The lines that declare something, in their order: those at the margin, methods, and in prose the headings. */
export function declarationsIn(source: readonly string[], isProse = false): string[] {
  const lines = linesOf(source)
  if (isProse) return lines.filter(({ text }) => HEADING.test(text)).map(({ text }) => clip(oneLine(text), MAX_LINE))
  return lines.flatMap(({ depth, text }, at) => {
    if (depth > 4 || STATEMENT.test(text)) return []
    const opens = (lines[at + 1]?.depth ?? 0) > depth
    if (!DEFINES.test(text) && !(depth === 0 ? DECLARES.test(text) : opens && METHOD.test(text))) return []
    if (opens && /[{:]$/.test(text) && !text.includes('(')) return withFields(lines, at)
    return clip(oneLine(text.replace(/\s*\{$/, '')), MAX_LINE)
  })
}

/** A text's lines, as far as they are looked at. */
export const scanned = (text: string): string[] => cut(text, MAX_SCANNED).split(/\r?\n/)

/** The lines of a text with which a change shows best: its declarations, or else the first that say something. */
export function gistOf(source: readonly string[], isProse: boolean): string[] {
  const declared = declarationsIn(source, isProse)
  const telling = linesOf(source).filter(({ text }) => /\p{L}{3}/u.test(text))
  return declared.length > 0 ? declared : telling.slice(0, 2).map(({ text }) => clip(oneLine(text), MAX_LINE))
}

/** The lines with which a script of several lines writes files, each followed by what it declares there. */
export function writtenBy(script: readonly string[]): string[] {
  const starts = script.length > 1 ? writingLines(script) : []
  return starts.flatMap((at, index) => [
    clip(oneLine(cut(script[at] ?? '', MAX_WITH_FIELDS)), MAX_LINE),
    ...declarationsIn(script.slice(at + 1, starts[index + 1])),
  ])
}

/** A path, a name in back quotes, or a name that is written as code is. */
const SPECIFIC = /`[^`]+`|\w\/[\w.-]+\.\w|\p{Ll}\p{Lu}\p{Ll}|\p{L}_\p{L}/u
const MAX_SPECIFIC = 40

/** The first lines of an output that name something in particular. */
export const specificsIn = (output: readonly string[]): string[] =>
  output
    .values()
    .map((line) => cut(line, MAX_WITH_FIELDS))
    .filter((line) => SPECIFIC.test(line))
    .take(MAX_SPECIFIC)
    .map((line) => clip(oneLine(line), MAX_LINE))
    .toArray()

/** A line that no output has unless something went wrong, and one that is likely to say what. */
const ALARM = /^\W*(FAIL|panic:|fatal\b|\w*(Error|Exception)\b.*:|error(\[\w+\]| \w+)?:)/
const TROUBLE =
  /error|fail|denied|refused|not found|no such|cannot|can't|unable|invalid|undefined|unknown|expected|错误|失败/i

/** The line that says why a command failed. A command that passed, such as `make | tail`, may still have one. */
export function causeIn(output: readonly string[], failed: boolean): string | undefined {
  const lines = linesOf(output).map(({ text }) => text)
  const alarm = lines.find((line) => ALARM.test(line))
  const line = alarm ?? (failed ? (lines.find((each) => TROUBLE.test(each)) ?? lines.at(-1)) : undefined)
  return line && clip(oneLine(line), MAX_WITH_FIELDS)
}

const ANNOUNCEMENT = /^(\w+[,!.]? )?(now,? |next,? |first,? )?(let me|let's|i'll|i will|i need to|i'm going to)\b/i

/** What a text states, without the sentences that only say what comes next. */
export function statedIn(text: string): string {
  const sentences = oneLine(cut(text, MAX_SCANNED)).split(/(?<=[.!?:]) (?=\p{Lu})/u)
  return sentences.filter((sentence) => !ANNOUNCEMENT.test(sentence)).join(' ')
}
