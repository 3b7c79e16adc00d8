/** Writes a goal as a Markdown checklist, from which read-markdown.ts makes the same goal again. */

import { hasTag, type Outcome, type TreeNode } from '../../machines/index.ts'
import { escapeLine, reference } from './escapes.ts'
import { boxOf } from './markers.ts'
import { stamped } from './stamp.ts'

type Notes = readonly Pick<Outcome, 'text' | 'by'>[]

/** What a Markdown viewer would run, hide or fetch: a tag or an image. */
const ACTIVE = /<(?=[a-z/!?])|!(?=\[)/gi

const linesIn = (text: string): string[] => text.split('\n').map(escapeLine)

function fenced(text: string, language: string): string[] {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return [fence + language, ...linesIn(text), fence]
}

const prose = (label: string, text: string): string[] => [
  `${label}:`,
  ...(text.search(ACTIVE) >= 0 ? fenced(text, 'text') : linesIn(text).map((line) => (line ? `> ${line}` : '>'))),
]

function command(label: string, text: string): string[] {
  const fitsSpan = escapeLine(text) === text && !text.includes('`')
  return fitsSpan ? [`${label}: \`${text}\``] : [`${label}:`, ...fenced(text, 'sh')]
}

/** For example: Done by the model, check passed. */
function closing(verb: string, { text, by, check }: Outcome): string[] {
  const label = `${verb} by the ${by}${check === 'none' ? '' : `, check ${check}`}`
  return text ? prose(label, text) : [`${label}.`]
}

function outcomeOf(node: TreeNode): string[] {
  const { outcome } = node
  if (!outcome) return []
  if (hasTag(node, 'droppedWithParent')) return [`Dropped by the ${outcome.by}, with its parent.`]
  return closing(hasTag(node, 'finished') ? 'Done' : 'Dropped', outcome)
}

/** Each field of a node as lines, with a blank line before it. */
function fieldsOf(node: TreeNode, notes: Notes): string[] {
  const { detail, check, plannedCheck, waitsFor, history } = node
  return [
    detail ? prose('Detail', detail) : [],
    check ? command('Check', check) : [],
    plannedCheck === check ? [] : command('Planned check', plannedCheck),
    waitsFor ? prose('Waits for', waitsFor) : [],
    ...history.flatMap((past) => [closing(`Once ${past.as}`, past), prose('Reopened for', past.reopenedFor)]),
    outcomeOf(node),
    ...notes.map(({ text, by }) => prose(`Note by the ${by}`, text)),
  ].flatMap((field) => (field.length > 0 ? ['', ...field] : []))
}

/** A title that cannot be taken for a checkbox, a struck-out item or the end of a heading. */
function titleOf({ title }: TreeNode): string {
  const text = escapeLine(title)
    .replace(ACTIVE, reference)
    .replace(/(?<=^| )#(?=#*$)/, reference)
  return boxOf(text) || text.startsWith('~~') ? text.replace(/^./u, reference) : text
}

const tickOf = (node: TreeNode): string => (hasTag(node, 'open') ? '[ ]' : hasTag(node, 'finished') ? '[x]' : '[-]')

function bodyOf(node: TreeNode, notes: Notes = []): string[] {
  const fields = fieldsOf(node, notes)
  return [...fields, ...(fields.length > 0 ? [''] : []), ...node.children.flatMap(itemOf)]
}

function itemOf(node: TreeNode): string[] {
  return [`- ${tickOf(node)} ${titleOf(node)}`, ...bodyOf(node).map((line) => line && `  ${line}`)]
}

export function writeMarkdown(goal: TreeNode, notes?: Notes): string {
  const heading = `# ${hasTag(goal, 'open') ? '' : `${tickOf(goal)} `}${titleOf(goal)}`
  const body = bodyOf(goal, notes)
  return stamped(`${[heading, ...(body[0] === '' ? [] : ['']), ...body].join('\n').trimEnd()}\n`)
}
