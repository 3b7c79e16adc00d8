/** Finds what must always be in view and is not, whichever way it left, so that one message can say it again. */

import { currentNode, openGoalOf, pathTo, type TreeNode, type Wording } from '../../machines/index.ts'
import { textOf, wordsOf } from '../host/content.ts'
import { spellsOut } from '../host/mentions.ts'
import type { OwnMessage } from '../host/own-message.ts'
import { REJECTED } from '../host/work-tools.ts'
import { isOwnTool, TOOLS } from '../protocol/contract.ts'
import { cut, lines, oneLine } from '../protocol/strings.ts'
import type { SessionState } from '../state/session-state.ts'
import { isInView, type Call } from '../state/units.ts'
import { checkLine, detailLine, MAX_DETAIL, reopenedLines } from '../text/node.ts'
import { noteLine, noteOpening, removedNoteLine } from '../text/notebook.ts'
import {
  changedGuideLine,
  decisionLine,
  MAX_DECISION,
  MAX_SAID,
  nodeHeading,
  reminderMessage,
  saidLine,
  todoLines,
} from '../text/reminders.ts'
import type { Block } from './blocks.ts'
import { guideReads } from './guides.ts'

/** A reply may refer to what the model said in this many responses before it, and is acted on within as many after. */
const AROUND_A_REPLY = { before: 4, after: 10 }

/** Whether one of the plugin's messages or replies in view holds all these words, and is no older than response `since`. */
type Says = (words: string | readonly string[], since?: number) => boolean

/** One kind of thing that must stay in view. It gives the lines for what is missing. */
type Kind = (state: SessionState, says: Says, personWrites: boolean) => readonly string[]

/** Whether a call is in view with these words of its own. A program may have computed them, and shown nothing. */
function isShown(call: Call | undefined, words: string): boolean {
  if (!call || !isInView(call)) return false
  const { program, quotedIn } = call
  return (
    !program ||
    quotedIn !== undefined ||
    spellsOut(program, words) ||
    textOf(program.outcome?.content ?? []).includes(words)
  )
}

const currentNodes: Kind = ({ tree, commitments }, says) => {
  function lacks(node: TreeNode, field: keyof Wording): boolean {
    const source = commitments.sourceOf(node.id, field)
    // A check runs only if the model has seen it as one: in its own call, or in these words.
    if (field === 'check')
      return node.check !== '' && !commitments.showsOwnCheck(node) && !says(checkLine(node), source?.position)
    const words = cut(node[field], MAX_DETAIL - 2)
    return words !== '' && !isShown(source?.call, words) && !says(words, source?.position)
  }
  const inHand = (currentNode(tree) ?? openGoalOf(tree))?.id ?? ''
  return pathTo(tree, inHand).flatMap((node) => {
    const reopened = reopenedLines(node)
    const parts = lines(
      lacks(node, 'detail') && detailLine(node),
      lacks(node, 'check') && checkLine(node),
      reopened && !says(reopened) && reopened,
    )
    return parts || lacks(node, 'title') ? lines(nodeHeading(node, inHand), parts) : []
  })
}

const notes: Kind = ({ journal, noteSources }, says) =>
  journal.notebook.notes.flatMap((note) => {
    const source = noteSources.standing.get(note.id)
    const wasWritten = source?.call?.name === TOOLS.note && isShown(source.call, note.text)
    return wasWritten || says(noteLine(note), source?.position) ? [] : noteLine(note)
  })

/** A removal is told at once, and again for as long as the note's words are in view. */
const removedNotes: Kind = ({ noteSources, transcript }, says) =>
  [...noteSources.removed].flatMap(([id, { call, position, earlier }]) => {
    const mayMislead =
      (!call && transcript.responses <= position + 1) || earlier.some(isInView) || says(noteOpening(id))
    return mayMislead && !isShown(call, id) && !says(removedNoteLine(id), position) ? removedNoteLine(id) : []
  })

const todoList: Kind = ({ tree, commitments: { todos } }, says) => {
  const list = todos && !isInView(todos) && !openGoalOf(tree) ? todoLines(todos) : ''
  return list && !says(list, todos?.group.position) ? [list] : []
}

const decisions: Kind = ({ tree, commitments }, says) =>
  commitments.decisions.flatMap((decision) => {
    // A short reason may stand anywhere by chance.
    if ('move' in decision && says([decision.move.id, cut(decision.move.reason, MAX_DECISION - 2)])) return []
    if ('rejected' in decision && isShown(decision.rejected, REJECTED)) return []
    const line = decisionLine(decision, tree)
    return says(line) ? [] : line
  })

const lastWords: Kind = ({ transcript, commitments }, says, personWrites) => {
  const reply = personWrites ? transcript.responses : commitments.lastReply
  if (transcript.responses - reply > AROUND_A_REPLY.after) return []
  return transcript.groups.slice(Math.max(0, reply - AROUND_A_REPLY.before), reply).flatMap(({ hidden, said }) => {
    const words = hidden ? wordsOf(said).trim() : ''
    const start = cut(words, MAX_SAID - 2)
    return words === '' || says(start) || says(oneLine(start)) ? [] : saidLine(words)
  })
}

const KINDS: readonly Kind[] = [currentNodes, notes, removedNotes, todoList, decisions, lastWords]

/** The guides that host compaction took: the reads to quote, and a line for each file that has changed since. */
function lostGuides(state: SessionState, says: Says): { quotes: Call[]; changed: string[] } {
  const changedSince = ({ files: [file], group }: Call): string | undefined =>
    (state.fetches.files.get(file?.path ?? '')?.changed?.position ?? 0) >= group.position ? file?.path : undefined
  const lost = guideReads(state).filter((call) => !isInView(call))
  const changed = new Set(lost.flatMap((call) => changedSince(call) ?? []).map(changedGuideLine))
  return { quotes: lost.filter((call) => !changedSince(call)), changed: [...changed].filter((line) => !says(line)) }
}

/**
 * The reminder that is due, if any. `news` are the plugin's messages that open this step, and `personWrites` says
 * whether one of the person's does.
 */
export function planReminder(
  state: SessionState,
  blocks: () => readonly Block[],
  news: readonly string[],
  personWrites: boolean,
): OwnMessage[] {
  let texts: { readonly text: string; readonly loggedAt: number }[] | undefined
  const says: Says = (words, since = 0) => {
    texts ??= [
      ...news.map((text) => ({ text: text.toWellFormed(), loggedAt: Infinity })),
      ...blocks().flatMap(({ unit, messages, loggedAt }) => {
        if (unit?.kind === 'own') return messages.map(({ content }) => ({ text: textOf(content), loggedAt }))
        const own = unit?.calls.filter(({ name, program }) => isOwnTool(name) && !program) ?? []
        return own.map(({ outcome }) => ({ text: textOf(outcome?.content ?? []), loggedAt }))
      }),
    ]
    const parts = [words].flat().map((part) => part.toWellFormed())
    return texts.some(({ text, loggedAt }) => loggedAt >= since && parts.every((part) => text.includes(part)))
  }
  const { quotes, changed } = lostGuides(state, says)
  const facts = [...KINDS.flatMap((kind) => kind(state, says, personWrites)), ...changed]
  return facts.length + quotes.length > 0 ? [reminderMessage(facts, quotes, state.transcript.folder)] : []
}
