/** What a request must show and must not show, written from the specification. */

import assert from 'node:assert/strict'
import { messageText, ownMessagesIn, occurrences, requestText } from '../../support/requests.ts'
import { pairingFault } from '../../../scripts/dsh/pairing.ts'
import { marksIn, type Referee } from './referee.ts'
import { everyItem, isOpen, lineTo, phaseIn, type Plan } from './plan.ts'

/** A trim never takes this many of the latest responses. */
const RECENT = 3

interface Sight {
  referee: Referee
  request
  /** How often each mark is in view. */
  count: (mark: string) => number
  trims: boolean
}

function checkWork({ referee, count, trims }: Sight) {
  for (const group of referee.groups) {
    const { work, owner, position, foldedBy } = group
    // The response that made the open goal may stay for its outline.
    if (foldedBy && group === referee.createdIn && referee.plan.goals.some(isOpen)) continue
    for (const mark of work) {
      if (foldedBy) assert.ok(count(mark) === 0, `${mark}, work of ${owner}, outlived the fold of ${foldedBy}.`)
      const mayBeGone = foldedBy || referee.compacted.has(mark) || (trims && position <= referee.responses - RECENT)
      const what = position === referee.responses ? 'which the model has not seen' : `work of ${owner} with no fold due`
      if (!mayBeGone) assert.ok(count(mark) === 1, `${mark}, ${what}, is in view ${count(mark)} times.`)
    }
  }
}

function checkResults({ referee, count, trims }: Sight) {
  // A fold that takes a work reply always shrinks the context, so it cannot have been left to the parent.
  const surelyFolded = (id) =>
    !trims &&
    referee.groups.some(({ foldedBy, work }) => foldedBy === id && work.some((mark) => !referee.compacted.has(mark)))

  for (const { id, closed } of everyItem(referee.plan.goals)) {
    const [mark] = marksIn(closed?.text ?? '')
    if (!mark || referee.compacted.has(mark)) continue
    const above = lineTo(referee.plan, id).slice(0, -1)
    const absorbers = above.filter((item) => item.closed?.as === 'done')
    const call = referee.closedIn.get(id)
    const callIsGone = !call || call.foldedBy !== undefined
    if (absorbers.length === 0 && !referee.onceAbsorbed.has(closed!) && (closed!.as === 'done' || above.every(isOpen)))
      assert.ok(count(mark) > 0, `${mark}, the outcome of ${id}, is not in view and nothing has absorbed it.`)
    if (referee.toldLate.has(id) && referee.news.includes(id))
      assert.ok(count(mark) > 0, `${mark}, the person's outcome of ${id}, was absorbed before it was told.`)
    // What the person gave as a reason always stays.
    const isDecision = !call && closed!.as === 'dropped'
    if (callIsGone && !isDecision && !referee.toldLate.has(id) && absorbers.some((item) => surelyFolded(item.id)))
      assert.ok(count(mark) === 0, `${mark}, the outcome of ${id}, is in view although it was absorbed.`)
    assert.ok(count(mark) <= (call ? 2 : 1), `${mark}, the outcome of ${id}, is in view ${count(mark)} times.`)
  }
}

/** Whatever the person has just closed is told once, by itself or as part of the highest closed node above it. */
function checkNews({ referee, request }: Sight) {
  const told = ownMessagesIn(request, 'summary').map(messageText).join('\n')
  for (const id of referee.news) {
    const top = lineTo(referee.plan, id).find((item) => item.closed)!
    const times = [': ', ' is folded here'].reduce(
      (sum, end) => sum + occurrences(told, `${top.id} "${top.title}"${end}`),
      0,
    )
    // Each time that it closed before may have a summary of its own.
    assert.ok(
      times >= 1 && times <= 1 + top.history.length,
      `The person closed ${id}, and the model is told of ${top.id} ${times} times.`,
    )
  }
}

function checkPeople({ referee, request }: Sight) {
  const inView = request.messages.filter(({ source }) => source.kind === 'user').map(({ id }) => id)
  const written = referee.written.map(({ id }) => id)
  assert.deepEqual(inView, written, "The person's messages are not all in view, once each and in order.")
}

function checkOutline({ referee, request }: Sight) {
  const goal = referee.plan.goals.find(isOpen)
  if (!goal) return
  const shown =
    request.messages.some(({ id }) => id === referee.createdIn?.messageId) ||
    ownMessagesIn(request).some((note) => messageText(note).includes(`Created goal ${goal.id} `)) ||
    ownMessagesIn(request, 'notice:outline').some((note) => messageText(note).includes(`\n${goal.id} [`))
  assert.ok(shown, `The outline of ${goal.id} is not in view.`)
}

/** Checks a request against the log that led to it. `trims` says whether trimming is on. */
export function checkRequest(referee: Referee, request, trims: boolean) {
  assert.equal(pairingFault(request.messages), undefined)
  const marks = marksIn(requestText(request))
  const sight = { referee, request, trims, count: (mark) => marks.filter((each) => each === mark).length }
  for (const check of [checkWork, checkResults, checkNews, checkPeople, checkOutline]) check(sight)
}

const WORDS = { finished: 'done', active: 'in progress' }

/** Checks the rows of `/task-tree status` against the latest goal. */
export function checkStatus(plan: Plan, status: string) {
  const expected = everyItem(plan.goals.slice(-1)).map((item) => {
    const phase = phaseIn(plan, item)
    return `${item.id} [${WORDS[phase] ?? phase}] ${item.title}`
  })
  assert.deepEqual(status.match(/(?<=^ *)g[\d.]+ \[[^\]]+\] \w+/gm) ?? [], expected)
}
