/** One planned change to the model's context. */

import { textContent, tokensOfContent } from '../host/content.ts'
import type { OwnMessage } from '../host/own-message.ts'
import type { Call } from '../state/units.ts'
import { tokensOf, unitsOf, type Block } from './blocks.ts'
import type { Needs } from './needs.ts'

export interface Replacement {
  readonly range: readonly Block[]
  readonly own: OwnMessage
  /** By how many tokens the context shrinks. Negative if it would grow. */
  readonly gain: number
}

export const replacing = (range: readonly Block[], own: OwnMessage): Replacement => ({
  range,
  own,
  gain: tokensOf(range) - tokensOfContent(textContent(own.text)),
})

/** The calls in a range that its replacement must quote. */
export const quotesIn = (range: readonly Block[], needs: Needs): Call[] =>
  unitsOf(range).flatMap(({ calls }) => calls.filter((call) => needs.has(call)))

/** A replacement that gains nothing is made only to take a file away together with its changes. */
export const isWorthMaking = ({ gain, range }: Replacement): boolean =>
  gain > 0 || unitsOf(range).some((unit) => unit.kind === 'group' && unit.calls.some(({ files }) => files.length > 0))
