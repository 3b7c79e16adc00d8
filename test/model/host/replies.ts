/** Puts moves into the words of a model or a person, with a fresh mark in each piece of work and each outcome. */

import { call, create, done, drop, plan, start, update, work, type Reply } from '../../../scripts/dsh/script.ts'
import { BROKEN } from '../rules/referee.ts'

/** More than any summary in these tests, so that folding one piece of work always shrinks the context. */
const WORK_SIZE = 3000

const asArgument = ({ children, ...wording }) =>
  children?.length > 0 ? { ...wording, steps: children.map(asArgument) } : wording

export class Replies {
  #marks = 0

  /** The mark is on a second line, so that outlines, which show first lines, do not repeat it. */
  #marked = (text) => (text.trim() === '' ? text : `${text}\n<<r${++this.#marks}>>`)

  work = (): Reply => work(`w${++this.#marks}`, WORK_SIZE)
  edit = (): Reply => call('edit', { file_path: 'a.ts' })

  /** The model's call for a move. */
  call(move): Reply {
    if (move.type === 'plan') return plan(move.id, move.children.map(asArgument), move.before)
    if (move.type === 'update')
      return update(move.id, { ...move.wording, before: move.before, waitsFor: move.waitsFor })
    if (move.type === 'start') return start(move.id, move.reason)
    if (move.type === 'done')
      return done(move.id, this.#marked(move.checkMet || !move.result.trim() ? move.result : BROKEN))
    if (move.type === 'drop') return drop(move.id, this.#marked(move.reason))
    const { children, ...wording } = move.goal
    return create(children.map(asArgument), wording)
  }

  /** The person's command line for a move of one node. */
  command({ type, id, before, waitsFor, wording, children, result, reason }): string {
    if (type === 'plan') return `${before ? `insert ${before}` : `add ${id}`} ${children[0].title}`
    if (type === 'start') return `start ${id} ${reason}`
    if (type !== 'update') return `${type} ${id} ${this.#marked(result ?? reason)}`
    return before ? `move ${id} ${before}` : waitsFor ? `wait ${id} ${waitsFor}` : `rename ${id} ${wording.title}`
  }
}
