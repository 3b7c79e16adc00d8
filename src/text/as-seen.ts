/** Keeps out of the plugin's messages what a Code Mode program handled and never showed to the model. */

import { argumentsOf, textOf } from '../host/content.ts'
import { withoutPrefixes } from '../host/file-tools.ts'
import { LASTING_TOOLS } from '../host/work-tools.ts'
import type { Call } from '../state/units.ts'

const WORD = /[\p{L}\p{N}_]+/gu
/** The line that stands for those left out. */
export const GAP = '…'

/** One digest asks for the same program many times. The words are let go once it is written. */
const wordsCache = new WeakMap<Call, WeakRef<ReadonlySet<string>>>()

/** The words in a program's source and reply, either of which may hold a line break as an escape. */
function wordsKnownFrom(program: Call): ReadonlySet<string> {
  const cached = wordsCache.get(program)?.deref()
  if (cached) return cached
  const text = `${String(argumentsOf(program).code)}\n${textOf(program.outcome?.content ?? [])}`
  const words = new Set(`${text}\n${text.replace(/\\[nrt]/g, ' ')}`.match(WORD))
  wordsCache.set(program, new WeakRef(words))
  return words
}

/**
 * A text from a call's arguments or result. If a program made the call, an ellipsis stands for each run of lines with
 * a word that the model neither wrote nor was returned. The call's paths are shown, and so is what must always stay.
 */
export function asSeen({ program, name, move, files }: Call, text: string): string {
  if (!program || move || LASTING_TOOLS.has(name)) return text
  const [known, inPaths] = [wordsKnownFrom(program), new Set(files.flatMap(({ path }) => path.match(WORD) ?? []))]
  const lines = text.split('\n')
  let wasSeen = true
  const shown = withoutPrefixes(lines).flatMap((line, at) => {
    const isSeen = line.match(WORD)?.every((word) => known.has(word) || inPaths.has(word)) ?? wasSeen
    const kept = isSeen ? (lines[at] ?? '') : wasSeen ? GAP : []
    wasSeen = isSeen
    return kept
  })
  return shown.join('\n')
}
