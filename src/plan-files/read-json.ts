/** Makes a goal from a JSON file of task-master, or of dsh-tree-task-flow. */

import { z } from 'zod'
import { isVisible } from '../../machines/index.ts'
import { Refused } from '../protocol/contract.ts'
import { badJson, fieldName, FILE_FAULTS, JSON_WORDS, leftOpen, noSuchTag, otherTags } from '../text/plan-files.ts'
import { closedWith, MAX_DEPTH, paragraphs, refuse, type Item, type Reading, type State } from './reading.ts'

type Path = readonly PropertyKey[]

const text = z.string().nullish()
const id = z.union([z.string(), z.number()]).optional()
const ids = z.array(id).nullish()
/** Read one at a time, so that a large broken file stops at its first fault. */
const nodes = z.array(z.unknown()).nullish()

const OPEN = ['pending', 'in-progress', 'review', 'deferred', 'blocked']
const status = z.enum([...OPEN, 'done', 'completed', 'dropped', 'cancelled'])
const flowFields = { detail: text, result: z.object({ text: z.string() }).nullish(), tasks: nodes, steps: nodes }
const taskMasterFields = { id, description: text, details: text, testStrategy: text, subtasks: nodes }
const node = z
  .object({ ...flowFields, ...taskMasterFields, acceptanceCriteria: text.catch(null), dependencies: ids })
  .extend({ title: z.string(), status, statusAt: z.number().optional() })
const flowFile = z.object({ version: z.literal(1), goal: z.looseObject({}) })
const tag = z.object({ tasks: z.array(z.unknown()).min(1) })

type Node = z.output<typeof node> & { readonly path: Path }

function parse<T>(schema: z.ZodType<T>, value: unknown, path: Path): T & { path: Path } {
  const { data, error } = schema.safeParse(value)
  if (error) refuse(fieldName([...path, ...(error.issues[0]?.path ?? [])]), `${error.issues[0]?.message}.`)
  return { ...data, path }
}

/** Each `status` gets a `statusAt` beside it: its offset in the file, for a later change of that word alone. */
function parseJson(source: string): Record<string, unknown> {
  const json = source.replace(/(?<!\\)"status"\s*:\s*"/g, (key, at: number) => `"statusAt":${at + key.length},${key}`)
  try {
    return { ...(JSON.parse(json) as object) }
  } catch (error) {
    throw new Refused(badJson(json, error))
  }
}

/** The file's order, but with each node after those that it depends on. */
function inOrder(siblings: readonly Node[]): Node[] {
  const [left, byId] = [new Set(siblings), new Map(siblings.map((each) => [`${each.id}`, each]))]
  const visit = (each: Node | undefined, depth: number): Node[] =>
    each && depth < 500 && left.delete(each)
      ? [...(each.dependencies ?? []).flatMap((other) => visit(byId.get(`${other}`), depth + 1)), each]
      : []
  return siblings.flatMap((each) => visit(each, 0))
}

/** Reads a plan, or throws `Refused` with the field at fault. `wanted` names one of task-master's tags. */
export function readJson(source: string, wanted?: string): Reading {
  const json = parseJson(source)
  const isFlow = Boolean(json.goal ?? json.goals)
  let orphans = 0

  /** Neither tool hands out what is open under a closed node, so that arrives dropped. */
  function itemOf(own: Node, parent: State, depth: number): Item {
    const { title, status: word, statusAt: at, path, result } = own
    if (depth > MAX_DEPTH) refuse(fieldName(path), FILE_FAULTS.tooDeep)
    const marked = OPEN.includes(word) ? 'open' : /done|completed/.test(word) ? 'done' : 'dropped'
    const as = marked === 'open' && parent !== 'open' ? 'dropped' : marked
    if (as !== marked) orphans += 1
    const [said, unsaid] = [result?.text ?? '', as === 'done' ? JSON_WORDS.noResult : '']
    const outcome = as === marked ? (isVisible(said) ? said : unsaid) : JSON_WORDS.orphan
    const children = (['tasks', 'steps', 'subtasks'] as const).flatMap((key) =>
      (own[key] ?? []).map((child, index) => parse(node, child, [...path, key, index])),
    )
    const prose = [own.detail, own.description, own.details, own.acceptanceCriteria, marked === 'open' && said]
    return {
      title,
      detail: paragraphs([...prose, ...(isFlow ? [] : JSON_WORDS.aboutTask(own))]),
      waitsFor: as === 'open' && /deferred|blocked/.test(word) ? JSON_WORDS.waiting(word) : undefined,
      // The file does not say who closed a node.
      closed: as === 'open' ? undefined : { as, text: outcome, by: 'model', check: 'none' },
      children: inOrder(children).map((child) => itemOf(child, as, depth + 1)),
      place: fieldName(path),
      mark: at === undefined ? undefined : { at, text: word, dropped: isFlow ? 'dropped' : 'cancelled' },
    }
  }

  if (isFlow) {
    const [listed, ...more] = nodes.catch([]).parse(json.goals) ?? []
    if (more.length > 0 || (listed && json.goal)) throw new Refused(FILE_FAULTS.severalGoals)
    const goal = listed ? parse(node, listed, ['goals', 0]) : parse(node, parse(flowFile, json, []).goal, ['goal'])
    return { goal: itemOf(goal, 'open', 0), remarks: leftOpen(orphans) }
  }
  // Older files of task-master have no tags. The tool itself starts in `master`.
  const tagged: typeof json = Array.isArray(json.tasks) ? { '': json } : json
  const tags = Object.keys(tagged).filter((name) => tag.safeParse(tagged[name]).success)
  const name = wanted ?? (tags.length === 1 ? tags.join('') : 'master')
  if (!tags.includes(name)) throw new Refused(tags.length > 0 ? noSuchTag(tags) : FILE_FAULTS.otherJson)
  const top = { ...parse(tag, tagged[name], [name]), title: JSON_WORDS.title(name), status: 'pending' }
  const goal = itemOf(top, 'open', 0)
  const remarks = [...otherTags(tags.filter((other) => other !== name)), ...leftOpen(orphans)]
  return { goal: { ...goal, closed: closedWith(goal.children) }, remarks }
}
