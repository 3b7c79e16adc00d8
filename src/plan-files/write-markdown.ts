/** Writes a goal as a Markdown checklist, from which read-markdown.ts makes the same goal again. */

import { hasTag, type TreeNode } from '../../machines/index.ts'
import { escapeLine, reference } from './escapes.ts'
import { boxOf } from './markers.ts'
import { stamped } from './stamp.ts'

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

function outcomeOf(node: TreeNode): string[] {
  const { outcome } = node
  if (!outcome) return []
  if (hasTag(node, 'droppedWithParent')) return [`Dropped by the ${outcome.by}, with its parent.`]
  const check = outcome.check === 'none' ? '' : `, check ${outcome.check}`
  const label = `${hasTag(node, 'finished') ? 'Done' : 'Dropped'} by the ${outcome.by}${check}`
  return outcome.text ? prose(label, outcome.text) : [`${label}.`]
}

/** Each field of a node as lines, with a blank line before it. */
function fieldsOf(node: TreeNode): string[] {
  const { detail, check, plannedCheck } = node
  return [
    detail ? prose('Detail', detail) : [],
    check ? command('Check', check) : [],
    plannedCheck === check ? [] : command('Planned check', plannedCheck),
    outcomeOf(node),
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

function bodyOf(node: TreeNode): string[] {
  const fields = fieldsOf(node)
  return [...fields, ...(fields.length > 0 ? [''] : []), ...node.children.flatMap(itemOf)]
}

function itemOf(node: TreeNode): string[] {
  return [`- ${tickOf(node)} ${titleOf(node)}`, ...bodyOf(node).map((line) => line && `  ${line}`)]
}

export function writeMarkdown(goal: TreeNode): string {
  const heading = `# ${hasTag(goal, 'open') ? '' : `${tickOf(goal)} `}${titleOf(goal)}`
  const body = bodyOf(goal)
  return stamped(`${[heading, ...(body[0] === '' ? [] : ['']), ...body].join('\n').trimEnd()}\n`)
}
