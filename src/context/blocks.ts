/** The model's context cut into blocks, the pieces between which a fold or trim may cut. */

import { textOf } from '../host/content.ts'
import type { Placed } from '../host/entry.ts'
import type { Transcript } from '../state/transcript.ts'
import type { Unit } from '../state/units.ts'

export interface Block {
  readonly messages: Placed[]
  /** What the block costs in a request. */
  tokens: number
  /** Set only if the block may be replaced: a whole response with its results, or one of the plugin's notes. */
  unit: Unit | undefined
  /** How many responses the session had when the block's first message was logged, and when its last was. */
  readonly loggedAt: number
  changedAt: number
}

export type Foldable = Block & { readonly unit: Unit }

export const isFoldable = (block: Block): block is Foldable => block.unit !== undefined

/** In the place of a message that the transcript does not index, such as a system prompt. */
const UNKNOWN = { message: undefined, unit: undefined, spoken: undefined, loggedAt: 0 }

/** A response that lacks a result is not to be replaced. */
function checkWhole(block: Block): void {
  if (block.unit?.kind === 'group' && block.messages.length !== block.unit.size) block.unit = undefined
}

export function blocksOf(surface: readonly number[], transcript: Transcript): Block[] {
  const blocks: Block[] = []
  let block: Block | undefined
  for (const seq of surface) {
    const { unit, message, loggedAt } = transcript.at(seq) ?? UNKNOWN
    if (!unit || block?.unit !== unit) {
      if (block) checkWhole(block)
      const messages = message ? [message] : []
      blocks.push((block = { messages, tokens: message?.cost ?? 0, unit, loggedAt, changedAt: loggedAt }))
      continue
    }
    block.messages.push(message)
    block.tokens += message.cost
    block.changedAt = Math.max(block.changedAt, loggedAt)
  }
  if (block) checkWhole(block)
  return blocks
}

/** The longest runs of adjacent foldable blocks that pass `test`. */
export function rangesOf(blocks: readonly Block[], test: (block: Foldable) => boolean): Foldable[][] {
  const ranges: Foldable[][] = []
  let open: Foldable[] | undefined
  for (const block of blocks) {
    if (!isFoldable(block) || !test(block)) open = undefined
    else if (open) open.push(block)
    else ranges.push((open = [block]))
  }
  return ranges
}

export const unitsOf = (blocks: readonly Block[]): Unit[] => blocks.flatMap(({ unit }) => unit ?? [])

export const tokensOf = (blocks: readonly Block[]): number => blocks.reduce((sum, block) => sum + block.tokens, 0)

/** The lines of the plugin's own messages among some blocks. */
export function linesInView(blocks: readonly Block[]): Set<string> {
  const messages = blocks.flatMap(({ unit, messages }) => (unit?.kind === 'own' ? messages : []))
  return new Set(messages.flatMap(({ content }) => textOf(content).split('\n')))
}
