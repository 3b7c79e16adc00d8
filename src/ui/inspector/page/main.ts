/** The inspector's page: it follows the viewer's stream, and shows the session and the actor that the person picks. */

import { DARK_COLOURS } from '../../chart/style.ts'
import type { Message, TransitionReport } from '../protocol.ts'
import { byId, element } from './dom.ts'
import { List } from './list.ts'
import { Picture, type SessionView } from './picture.ts'
import { actorRow, matters, timeOf, transitionRow } from './rows.ts'
import { showActor } from './stage.ts'
import { StatelyWindow } from './stately-window.ts'

const STATUS = {
  live: 'Live',
  retrying: 'Connection lost. Trying again…',
  refused: 'Refused. Close other inspector pages, or ask for a new address.',
  ended: 'Ended. This is the last picture.',
}

const picture = new Picture()
const stately = new StatelyWindow(picture)
const sessionMenu = byId<HTMLSelectElement>('session')
const rules = byId<HTMLInputElement>('rules')
const movesOnly = byId<HTMLInputElement>('moves')
const finder = byId<HTMLInputElement>('find')

/** What the person has picked. With nothing, the page follows the current node. */
let picked: { readonly view: SessionView; readonly actor: string; readonly transition?: TransitionReport } | undefined
/** What was picked when the person began to type an id. The first letters of an unknown id may be a known one. */
let beforeTyping: typeof picked
let frame: number | undefined

const askedSession = (): SessionView | undefined => picture.sessions.get(Number(location.hash.slice(1)))
const shownSession = (): SessionView | undefined => askedSession() ?? picked?.view ?? picture.latest
const typedId = (): string => finder.value.trim().toLowerCase()

function say(id: string, text: string | false | undefined): void {
  const place = Object.assign(byId(id), { hidden: !text })
  // A screen reader reads out each write.
  if (text && place.textContent !== text) place.textContent = text
}

function pick(actor: string | undefined, transition?: TransitionReport): void {
  const view = shownSession()
  picked = view && actor ? { view, actor, transition } : undefined
  render()
}

const actors = new List<string>(byId('actors'), 28, pick)
const transitions = new List<TransitionReport>(byId('transitions'), 46, (transition) =>
  pick(transition.actor, transition),
)

function renderMenu(shown: SessionView): void {
  const options = [...picture.sessions.values()].map(({ number, subagent, loaded }) => {
    const notes = [subagent && 'subagent', !loaded && 'closed'].filter(Boolean).join(', ')
    return new Option(`Session ${number}${notes && ` (${notes})`}`, String(number))
  })
  // Replacing the options would close the menu under the person's hand.
  if (options.map(({ text }) => text).join('') !== sessionMenu.textContent) sessionMenu.replaceChildren(...options)
  sessionMenu.value = String(shown.number)
}

function render(): void {
  frame = undefined
  const view = shownSession()
  byId('empty').hidden = view !== undefined
  byId('panes').hidden = view === undefined
  if (!view) return
  if (picked?.view !== view) picked = undefined
  const { actor = view.focus, transition } = picked ?? {}
  const moves = view.transitions.filter(matters)
  const listed = movesOnly.checked ? moves : view.transitions
  renderMenu(view)
  byId('count').textContent = `${view.nodes.size.toLocaleString('en')} ${view.nodes.size === 1 ? 'node' : 'nodes'}`
  byId('panes').classList.toggle('past', transition !== undefined)
  say('past', transition && `The past: ${actor} just after ${transition.event.type} at ${timeOf(transition)}.`)
  say('now', transition && 'The present')
  say('follow', picked && (transition ? 'Back to the present' : 'Follow the current node'))
  say('unknown', typedId() !== '' && !view.actors.includes(typedId()) && `This session has no ${typedId()}.`)
  say('lost', location.hash.length > 1 && !askedSession() && `There is no session ${location.hash.slice(1)}.`)
  say('quiet', listed.length === 0 && 'Nothing has happened in this session yet.')
  actors.show({ items: view.actors, selected: actor, draw: (id) => actorRow(view, id) })
  transitions.show({
    items: listed.toReversed(),
    selected: transition,
    draw: (each) => transitionRow(each, transition),
  })
  const cause = transition ?? moves.findLast((move) => move.actor === actor)
  showActor(actor, transition?.to ?? view.stateOf(actor), cause, rules.checked)
}

function showStatus(status: keyof typeof STATUS): void {
  Object.assign(byId('status'), { className: status, textContent: STATUS[status] })
}

const stream = new EventSource('events')
stream.addEventListener('error', () => showStatus(stream.readyState === stream.CLOSED ? 'refused' : 'retrying'))
stream.addEventListener('message', ({ data }: MessageEvent<string>) => {
  const message = JSON.parse(data) as Message
  // Not in `render`: while Stately's tab is in front, this one gets no animation frames.
  for (const [view, nodes] of picture.take(message)) stately.update(view, nodes)
  if (message.type === 'picture') showStatus('live')
  if (message.type === 'closed') {
    stream.close()
    showStatus('ended')
  }
  frame ??= requestAnimationFrame(render)
})

document.head.append(element('style', {}, `@media (prefers-color-scheme:dark){:root{${DARK_COLOURS}}}`))
addEventListener('hashchange', render)
rules.addEventListener('change', render)
movesOnly.addEventListener('change', render)
sessionMenu.addEventListener('change', () => (location.hash = sessionMenu.value))
byId('follow').addEventListener('click', () => pick(undefined))
finder.addEventListener('focus', () => (beforeTyping = picked))
finder.addEventListener('input', () => {
  picked = beforeTyping
  if (shownSession()?.actors.includes(typedId())) pick(typedId())
  else render()
})
const opener = byId<HTMLButtonElement>('stately')
opener.addEventListener('click', () => (byId('blocked').hidden = stately.open(opener.value)))
