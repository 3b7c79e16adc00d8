/** How needed calls are kept: in their response or as a quote, and never without the changes made since. */

import { hasAttachment } from '../host/content.ts'
import type { Call } from '../state/units.ts'
import { quotedSize } from '../text/calls.ts'
import type { Foldable } from './blocks.ts'
import type { Needs } from './needs.ts'

/** A response stays as it is unless quoting its needed calls would save this share of it, and this many tokens. */
const LEAST_SAVING = { share: 1 / 3, tokens: 100 }

/** The size of the calls in a block that are needed, as quotes. */
export const neededTokens = ({ unit }: Foldable, needs: Needs): number =>
  unit.calls.reduce((sum, call) => (needs.has(call) ? sum + quotedSize(call) : sum), 0)

/** Whether a response stays as it is for the calls in it. Otherwise the message that replaces it quotes those. */
export function staysWhole(block: Foldable, needs: Needs): boolean {
  const needed = block.unit.kind === 'group' ? neededTokens(block, needs) : 0
  if (needed === 0) return false
  const unquotable = block.unit.calls.some((call) => needs.has(call) && hasAttachment(call.outcome?.content ?? []))
  return unquotable || block.tokens - needed < Math.max(LEAST_SAVING.tokens, LEAST_SAVING.share * block.tokens)
}

const fileCallsIn = ({ unit }: Foldable): Call[] =>
  unit.calls.filter(({ files, outcome }) => files.length > 0 && outcome?.failed === false)

/** The number of the latest call in view that wrote each file whole. */
function lastWrites(blocks: readonly Foldable[]): Map<string, number> {
  const writes = new Map<string, number>()
  for (const { files, number } of blocks.flatMap(fileCallsIn))
    for (const { path, does } of files) if (does === 'write') writes.set(path, number)
  return writes
}

/**
 * Adds the changes made to a file since a read or write of it that stays, so that no file is in view as it no longer
 * is. A write of the whole file stands for the changes before it. `mayGo` tells the blocks that are about to be replaced, unless a need keeps them.
 */
export function withLaterChanges(
  needs: Needs,
  blocks: readonly Foldable[],
  mayGo: (block: Foldable) => boolean,
): Needs {
  const all = new Map(needs)
  /** For how long each file's content stays in view. */
  const shown = new Map<string, number>()
  function show({ files }: Call, stay: number): void {
    for (const { path, does } of files) if (does !== 'edit') shown.set(path, Math.max(stay, shown.get(path) ?? 0))
  }
  const lastWrite = lastWrites(blocks)
  for (const block of blocks) {
    const calls = fileCallsIn(block)
    for (const call of calls) {
      const changed = call.files.filter(
        ({ path, does }) => does !== 'read' && call.number >= (lastWrite.get(path) ?? 0),
      )
      const stay = Math.max(all.get(call) ?? 0, ...changed.map(({ path }) => shown.get(path) ?? 0))
      if (stay > 0) all.set(call, stay)
      show(call, stay)
    }
    if (calls.length > 0 && (!mayGo(block) || staysWhole(block, all))) for (const call of calls) show(call, 1)
  }
  return all
}
