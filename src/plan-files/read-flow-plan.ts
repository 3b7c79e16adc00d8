/** Makes a goal from a JSON plan file of dsh-tree-task-flow. */

import { z } from 'zod'
import { isVisible, type Draft } from '../../machines/index.ts'
import { Refused } from '../protocol/contract.ts'
import { atField, badField, badJson, FILE_FAULTS, FLOW, leftOpen } from '../text/plan-files.ts'
import { oneLine } from '../protocol/strings.ts'
import { withinLimits, type Reading } from './reading.ts'

const wording = z.object({
  title: z.string().overwrite(oneLine).refine(isVisible, 'must not be blank'),
  detail: z.string().nullish(),
  status: z.enum(['pending', 'done', 'dropped']),
  result: z.object({ text: z.string() }).nullish(),
  // Read one at a time, so that a large broken file stops at its first fault.
  tasks: z.array(z.unknown()).nullish(),
  steps: z.array(z.unknown()).nullish(),
})

const file = z.object({ version: z.literal(1), goal: z.looseObject({}) })
const listing = z.object({ goal: z.unknown().optional(), goals: z.array(z.unknown()) })

type Status = z.output<typeof wording>['status']

/** The key that holds the children of a goal, and of a task. */
const CHILD_KEYS = ['tasks', 'steps'] as const

function parse<T>(schema: z.ZodType<T>, value: unknown, path: readonly PropertyKey[]): T {
  const parsed = schema.safeParse(value)
  if (parsed.success) return parsed.data
  const [problem] = parsed.error.issues
  throw new Refused(badField([...path, ...(problem?.path ?? [])], problem?.message ?? ''))
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error))?.[1]
    throw new Refused(badJson(position ? text.slice(0, Number(position)).split('\n').length - 1 : undefined))
  }
}

/** The file's goal and its place. A list of goals is as clear, if it holds one. */
function goalIn(json: unknown): [goal: unknown, path: PropertyKey[]] {
  const { goal, goals } = listing.safeParse(json).data ?? {}
  if (!goals?.length) return [parse(file, json, []).goal, ['goal']]
  if (goal || goals.length > 1) throw new Refused(FILE_FAULTS.severalGoals)
  return [goals[0], ['goals', 0]]
}

/** Reads a plan, or throws `Refused` with the field at fault. An open node under a closed one arrives dropped. */
export function readFlowPlan(text: string): Reading {
  let orphans = 0

  function draftOf(value: unknown, path: readonly PropertyKey[], depth: number, parent: Status): Draft {
    const node = parse(wording, value, path)
    const key = CHILD_KEYS[depth]
    const misplaced = CHILD_KEYS.find((other) => other !== key && node[other]?.length)
    if (misplaced) throw new Refused(atField([...path, misplaced], FILE_FAULTS.misplaced))

    const isOrphan = node.status === 'pending' && parent !== 'pending'
    if (isOrphan) orphans += 1
    const status = isOrphan ? 'dropped' : node.status
    const result = node.result?.text ?? ''
    const outcome = isOrphan ? FLOW.orphan : status === 'done' && !isVisible(result) ? FLOW.noResult : result
    const children = key && node[key]?.map((child, index) => draftOf(child, [...path, key, index], depth + 1, status))
    const draft: Draft = {
      title: node.title,
      detail: [node.detail, node.status === 'pending' && result].filter(Boolean).join('\n\n') || undefined,
      children: children?.length ? children : undefined,
      // The file does not say who closed a node.
      closed: status === 'pending' ? undefined : { as: status, text: outcome, by: 'model', check: 'none' },
    }
    return withinLimits(draft, (cause) => atField(path, cause))
  }

  const [value, path] = goalIn(parseJson(text))
  const goal = draftOf(value, path, 0, 'pending')
  if (!goal.children) throw new Refused(badField([...path, 'tasks'], 'must not be empty'))
  return { goal, remarks: orphans > 0 ? [leftOpen(orphans)] : [] }
}
