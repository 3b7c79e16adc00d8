/** An edit as a hunk of a diff, which has the lines that it left as they were only once. */

import { diffArrays } from 'diff'

/** Of a longer run of lines that an edit removed, only the first and last are shown. */
const MAX_REMOVED = 3
/** A diff's time grows with the square of the changed lines. An edit with more is shown as a rewrite. */
const MAX_CHANGED = 200

const removedRows = (gone: readonly string[]): string[] =>
  (gone.length > MAX_REMOVED ? [gone[0], `… ${gone.length - 2} more lines`, gone.at(-1)] : gone).map(
    (line) => `-${line}`,
  )

export function hunkOf(added: string, removed: string): string {
  const [now, before] = [added.split('\n'), removed.split('\n')]
  const rows = diffArrays(before, now, { maxEditLength: MAX_CHANGED })?.flatMap((run) =>
    run.removed ? removedRows(run.value) : run.value.map((line) => (run.added ? '+' : ' ') + line),
  )
  return (rows ?? [...removedRows(before), ...now.map((line) => `+${line}`)]).join('\n')
}
