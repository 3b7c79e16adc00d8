/** Finds the work that failed in the response under way, of which the model cannot know yet. */

import { argumentsOf } from '../host/content.ts'
import { hasFailed } from '../host/shell.ts'
import { isSearch, isWork } from '../host/work-tools.ts'
import type { Transcript } from './transcript.ts'
import type { Call } from './units.ts'

const onlyLooks = (call: Call): boolean => isSearch(call) || call.files[0]?.does === 'read'

/** A text that two calls share if they do the same, however the model described them. */
const orderOf = (call: Call): string => JSON.stringify([call.name, { ...argumentsOf(call), description: undefined }])

/** A node's failed calls in the latest response, but for those that only look, or that passed when sent again. */
export function unseenFailures({ groups }: Transcript, id: string): Call[] {
  const ended = groups.at(-1)?.calls.filter((call) => call.outcome && call.owner === id && isWork(call)) ?? []
  const lastTries = new Map(ended.map((call) => [orderOf(call), call]))
  return [...lastTries.values()].filter((call) => hasFailed(call, call.outcome) && !onlyLooks(call))
}
