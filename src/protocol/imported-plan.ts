/** An imported plan as the session log keeps it: the text of the command's reply. */

import { z } from 'zod'
import type { Draft } from '../../machines/index.ts'
import { fromJson } from './json.ts'

const HEADLINE = 'Imported plan (format 1)'

const draft: z.ZodType<Draft> = z.object({
  title: z.string(),
  detail: z.string().optional(),
  check: z.string().optional(),
  plannedCheck: z.string().optional(),
  children: z.lazy(() => z.array(draft)).optional(),
  closed: z
    .object({
      as: z.enum(['done', 'dropped']),
      text: z.string(),
      by: z.enum(['model', 'person']),
      check: z.enum(['none', 'passed', 'changed', 'removed', 'overridden']),
    })
    .optional(),
})

/** A first line that names the format and ends with `about`, which is one line; then the plan as JSON. */
export const writeImportedPlan = (goal: Draft, about: string): string =>
  `${HEADLINE}: ${about}\n${JSON.stringify(goal)}`

/** The plan in a logged reply, or `undefined` if it holds none that this release can read. */
export const readImportedPlan = (text: string): Draft | undefined =>
  text.startsWith(HEADLINE) ? draft.safeParse(fromJson(text.slice(text.indexOf('\n') + 1))).data : undefined
