/** The simplest rival: a plugin that blanks old tool results. */

import { CHARS_PER_TOKEN, sum } from './ledger.ts'

const KEPT_RESULTS = 10
const BATCH_TOKENS = 20_000
const MASK = '[Old tool result removed]'

const sizeOf = (event): number => event.data.message.content[0].content[0]?.text.length ?? 0

/** Masks all but the latest results, whenever those that are due fill a batch. */
export const masking = (ctx) =>
  ctx.on('agent/pre-step', ({ agent: { session } }, next) => {
    const { events } = session
    const due = session.surface.nodes
      .map((seq) => events[seq])
      .filter(({ type }) => type === 'tool/result')
      .slice(0, -KEPT_RESULTS)
      .filter((event) => sizeOf(event) > MASK.length)
    if (sum(due.map(sizeOf)) < BATCH_TOKENS * CHARS_PER_TOKEN) return next()
    for (const { seq, data } of due) {
      const content = [{ ...data.message.content[0], content: [{ type: 'text', text: MASK }] }]
      session.append(
        'tool/result',
        { ...data, message: { ...data.message, content } },
        { surfaceOp: { op: 'replace', start: seq, end: seq }, sourceEventSeqs: [seq] },
      )
    }
    return next()
  })
