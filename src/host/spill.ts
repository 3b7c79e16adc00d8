/** The files in which the host keeps an output that was too long for its reply. */

const SAVED = /; full output: (?!\(unavailable\))(.{1,1000})\]$/gm

/** The notices of the spill policy and the search tools, of the shells, and of their jobs. An opening is quick to rule out. */
const NOTICES = [
  { opening: 'Full ', file: /Full \w+ result stored at: (.{1,1000}?)\. [A-Z]/g },
  { opening: '[output truncated', file: SAVED },
  { opening: '[some output was dropped', file: SAVED },
]

/** The files that a tool's reply names as holding the rest of it. */
export function spillFilesIn(reply: string): string[] {
  const patterns = new Set(NOTICES.filter(({ opening }) => reply.includes(opening)).map(({ file }) => file))
  return [...patterns].flatMap((pattern) => Array.from(reply.matchAll(pattern), ([, file = '']) => file))
}
