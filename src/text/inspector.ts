/** What the person reads about the inspector. */

import { PLUGIN } from '../protocol/contract.ts'

export const INSPECT = { usage: 'inspect', about: 'watch the state machines live in a browser' }

/** The address comes first, because the web UI shows only a reply's first line until it is opened. */
export const inspectorReply = (address: string): string =>
  `Inspector: ${address}\n` +
  'Open it in a browser on the machine that runs DSH. It shows states and events, and no titles, details or results. ' +
  'The address works until DSH stops or the config changes.'

export const inspectorLine = (address: string): string => `${PLUGIN} inspector: ${address}`

export const inspectorFailed = (cause: string): string => `The inspector could not start: ${cause}`

/** The viewer's answers to requests that it does not serve, by status. */
export const HTTP_REFUSALS = {
  403: 'Refused. Open the whole address that /task-tree inspect gives; it changes when DSH restarts.',
  404: 'The inspector has no such page.',
  405: 'The inspector can only be read.',
  500: `The inspector could not answer. If this goes on, install ${PLUGIN} again.`,
  503: 'Too many inspector pages are open. Close one.',
} as const
