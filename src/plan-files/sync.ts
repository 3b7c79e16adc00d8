/** Brings the marks of an imported file up to date with its goal, and changes nothing else. */

import { findNode, hasTag, type Tree, type TreeNode } from '../../machines/index.ts'
import { Refused } from '../protocol/contract.ts'
import type { Source } from '../protocol/imported-plan.ts'
import { changedItem, NO_MARKS, type Place, type Synced } from '../text/plan-files.ts'
import { readPlan } from './read-plan.ts'
import type { Item, State } from './reading.ts'
import { restamped } from './stamp.ts'

/** Each item under this one, with what its node's id has after the goal's: `.2.1`. */
const itemsUnder = ({ children }: Item, above = ''): [string, Item][] =>
  children.flatMap((child, index) => [[`${above}.${index + 1}`, child], ...itemsUnder(child, `${above}.${index + 1}`)])

/** What the log must keep of a file for its items to be found again. */
export const sourceOf = (goal: Item, path: string, tag?: string): Source => ({
  path,
  tag,
  titles: Object.fromEntries(itemsUnder(goal).map(([id, { title }]) => [id, title])),
})

const stateOf = (node: TreeNode): State =>
  hasTag(node, 'open') ? 'open' : hasTag(node, 'finished') ? 'done' : 'dropped'

/** A state as the file would spell it in the place of this mark, if it can. */
function spell({ text, at, dropped }: NonNullable<Item['mark']>, state: State): string | undefined {
  if (state === 'dropped') return dropped
  const [, left, right] = /^([[［【]).*(.)$/.exec(text) ?? []
  const symbols = /[⬜✅]/.test(text) ? ['⬜', '✅'] : ['☐', '☑']
  const [open, done] = at ? ['pending', 'done'] : left ? [`${left} ${right}`, `${left}x${right}`] : symbols
  return state === 'done' ? done : open
}

/** Each edit is an item and its new mark. */
function withMarks(whole: string, edits: readonly (readonly [Item, string])[]): string {
  const bom = whole.startsWith('\ufeff') ? 1 : 0
  const lineStarts = [bom, ...whole.matchAll(/\r\n?|\n/g).map((end) => end.index + end[0].length)]
  const placed = edits.map(([{ place, mark: { text = '', at } = {} }, spelt]) => {
    const start = at ? at + bom : whole.indexOf(text, lineStarts[Number(place)])
    return { start, end: start + text.length, spelt }
  })
  let [result, from] = ['', 0]
  for (const { start, end, spelt } of placed.toSorted((a, b) => a.start - b.start))
    [result, from] = [result + whole.slice(from, start) + spelt, end]
  return result + whole.slice(from)
}

/** The file's new text, and what was done. Throws `Refused` if its items are no longer those that were imported. */
export function syncMarks(text: string, source: Source, tree: Tree, goalId: string): Synced & { text: string } {
  const { goal } = readPlan(text, source.path, source.tag)
  const items = itemsUnder(goal)
  const changed = items.find(([id, { title }]) => source.titles[id] !== title)?.[1]
  if (changed || items.length !== Object.keys(source.titles).length)
    throw new Refused(changedItem(source.path, changed?.place))
  if (!items.some(([, { mark }]) => mark)) throw new Refused(NO_MARKS)

  const edits: [Item, string][] = []
  const [ahead, unspelt]: [Place[], Place[]] = [[], []]
  for (const [id, item] of [['', goal] as const, ...items]) {
    const { mark, place } = item
    const shown = item.withParent ? 'dropped' : (item.closed?.as ?? 'open')
    const node = findNode(tree, goalId + id)
    if (!node || !mark || stateOf(node) === shown) continue
    const spelt = spell(mark, stateOf(node))
    // Unless it was reopened here, somebody else closed it in the file, and their mark is not ours to take away.
    if (shown !== 'open' && !item.withParent && node.history.length === 0) ahead.push(place)
    else if (spelt === undefined) unspelt.push(place)
    else if (spelt !== mark.text.toLowerCase()) edits.push([item, spelt])
  }
  return { text: restamped(text, withMarks(text, edits)), marked: edits.length, ahead, unspelt }
}
