/** A plan that came from a file or from another session, as the log keeps it. */

import { z } from 'zod'
import type { Draft } from '../../machines/index.ts'
import { fromJson } from './json.ts'

const outcome = z.object({
  as: z.enum(['done', 'dropped']),
  text: z.string(),
  by: z.enum(['model', 'person']),
  check: z.enum(['none', 'passed', 'changed', 'removed', 'overridden']),
})

const draft: z.ZodType<Draft> = z.object({
  title: z.string(),
  detail: z.string().optional(),
  check: z.string().optional(),
  plannedCheck: z.string().optional(),
  children: z.lazy(() => z.array(draft)).optional(),
  number: z.number().optional(),
  waitsFor: z.string().optional(),
  history: z.array(outcome.extend({ reopenedFor: z.string() })).optional(),
  closed: outcome.optional(),
})

/** The file that a goal came from, and the titles that it gave, by what their ids have after the goal's: `.2.1`. */
const source = z.object({ path: z.string(), tag: z.string().optional(), titles: z.record(z.string(), z.string()) })

const importedPlan = z.object({
  goal: draft,
  source: source.optional(),
  notes: z
    .array(z.object({ text: z.string(), by: outcome.shape.by }))
    .readonly()
    .optional(),
  /** Names a plan that another session began, and stays the same however often that is continued. */
  origin: z.string().optional(),
})

export type Source = z.output<typeof source>
export type ImportedPlan = z.output<typeof importedPlan>

/** The text of the record that goes with a call or command. */
export const writeImportedPlan = (plan: ImportedPlan): string => JSON.stringify(importedPlan.parse(plan))

/** The plan in a record, or `undefined` if it holds none that this release can read. Format 1 had it in the reply. */
export function readImportedPlan(record: string | undefined, reply: string): ImportedPlan | undefined {
  if (!reply.startsWith('Imported plan (format 1)')) return importedPlan.safeParse(fromJson(record)).data
  return importedPlan.safeParse({ goal: fromJson(reply.slice(reply.indexOf('\n') + 1)) }).data
}

/** The draft as it is held to the limits. Its details are as long as its file made them. */
export const withoutDetails = (whole: Draft): Draft => ({
  ...whole,
  detail: undefined,
  children: whole.children?.map(withoutDetails),
})
