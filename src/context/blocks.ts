/** The model's context cut into blocks, the pieces between which a fold may cut. */

import type { Placed } from '../host/entry.ts'
import { LASTING_TOOLS } from '../host/work-tools.ts'
import type { Transcript, Unit } from '../state/transcript.ts'

export interface Block {
  readonly messages: Placed[]
  tokens: number
  /** Set only if the block may be folded: a whole group with no lasting call, or one of the plugin's notes. */
  unit: Unit | undefined
  /** Whether the block has changed since the last response, so that no cache holds it. */
  fresh: boolean
}

export type Foldable = Block & { readonly unit: Unit }

const isFoldable = (unit: Unit, messages: number): boolean =>
  unit.kind === 'note' || (messages === unit.size && !unit.calls.some((call) => LASTING_TOOLS.has(call.name)))

export function blocksOf(surface: readonly number[], transcript: Transcript): Block[] {
  const blocks: Block[] = []
  for (const seq of surface) {
    const slot = transcript.at(seq)
    let block = blocks.at(-1)
    if (!block || !slot?.unit || block.unit !== slot.unit) {
      blocks.push((block = { messages: [], tokens: 0, unit: slot?.unit, fresh: false }))
    }
    if (!slot) continue
    block.messages.push(slot.message)
    block.tokens += slot.message.tokens
    block.fresh ||= slot.loggedAt === transcript.responses
  }
  for (const block of blocks) if (block.unit && !isFoldable(block.unit, block.messages.length)) block.unit = undefined
  return blocks
}

/** The longest runs of adjacent foldable blocks whose units pass `test`. */
export function rangesOf(blocks: readonly Block[], test: (unit: Unit) => boolean): Foldable[][] {
  const ranges: Foldable[][] = []
  let open: Foldable[] | undefined
  for (const block of blocks) {
    if (!block.unit || !test(block.unit)) open = undefined
    else if (open) open.push(block as Foldable)
    else ranges.push((open = [block as Foldable]))
  }
  return ranges
}

export const tokensOf = (blocks: readonly Block[]): number => blocks.reduce((sum, block) => sum + block.tokens, 0)
