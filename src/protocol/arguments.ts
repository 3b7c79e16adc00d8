/**
 * The shapes of the tools' arguments, for live calls and for replay alike. Whatever is unambiguous is accepted.
 * A shape may only ever widen, since logged calls must replay in every later release.
 */

import { z } from 'zod'
import { isVisible } from '../../machines/index.ts'
import { oneLine } from './strings.ts'
import { fromJson } from './json.ts'
import { toItem, toList, tidyId } from './loose.ts'

const optional = <T extends z.ZodType>(schema: T) =>
  z.preprocess((value) => value ?? undefined, schema.optional()).optional()

const listOf = <T extends z.ZodType>(item: T) => z.preprocess(toList, z.array(z.preprocess(toItem, item)))
const someOf = <T extends z.ZodType>(item: T) => listOf(item).refine((items) => items.length > 0, 'must not be empty')

const id = z.string().overwrite(tidyId)
const before = optional(id)
const title = z.string().overwrite(oneLine).refine(isVisible, 'must not be blank')
const detail = optional(z.string())
const check = optional(z.string().trim())
const step = z.strictObject({ title, detail, check })
const task = z.strictObject({
  title,
  detail,
  check,
  steps: optional(z.preprocess((value) => (value === '' ? [] : value), listOf(step))),
})
const offset = z.preprocess(
  (value) => fromJson(value),
  z.number().refine((value) => Number.isInteger(value) && value >= 0, 'must be a whole number'),
)

const ARGUMENTS = {
  create: z.strictObject({ title, detail, check, tasks: someOf(task), from: optional(z.string()) }),
  plan: z.strictObject({ parentId: id, children: someOf(task), before }),
  start: z.strictObject({ id, reason: optional(z.string()) }),
  done: z.strictObject({ id, result: z.string() }),
  drop: z.strictObject({ id, reason: optional(z.string()) }),
  update: z
    .strictObject({ id, title: optional(title), detail, check, before, waitsFor: optional(z.string().trim()) })
    .refine(
      (given) => (given.title ?? given.detail ?? given.check ?? given.waitsFor) !== undefined || Boolean(given.before),
      'must hold a title, detail, check, before or waitsFor',
    ),
  note: z
    .strictObject({ text: z.string().trim(), id: optional(id) })
    .refine((given) => isVisible(given.text) || Boolean(given.id), 'must hold a text, or the id of a note to remove'),
  status: z.strictObject({ id: optional(id) }),
  recall: z.strictObject({
    query: optional(z.string()),
    id: optional(id),
    ref: optional(id),
    offset: optional(offset),
  }),
}

export type Verb = keyof typeof ARGUMENTS
export type Arguments<V extends Verb> = z.output<(typeof ARGUMENTS)[V]>

/** Where in the arguments a problem lies, and what it is. */
export type Problem = z.core.$ZodIssue

/** Reads one tool's arguments, which may still be JSON text. */
export function readArguments<V extends Verb>(
  verb: V,
  input: unknown,
): { value: Arguments<V> } | { problem: Problem | undefined } {
  const parsed = ARGUMENTS[verb].safeParse(fromJson(fromJson(input)) ?? {})
  return parsed.success ? { value: parsed.data as Arguments<V> } : { problem: parsed.error.issues[0] }
}

const createFrom = z.looseObject({ from: z.string().trim().min(1) })

/** The `from` of a `create`, which takes the place of its other arguments, and whether more than a title came beside it. */
export type From = { readonly from: string; readonly hasMore: boolean }

export function readFrom(input: unknown): From | undefined {
  const { data } = createFrom.safeParse(fromJson(fromJson(input)))
  return data && { from: data.from, hasMore: [data.tasks, data.detail, data.check].flat().some(Boolean) }
}

/** A tool's JSON Schema, from the same definition, cut to what the model needs to read. */
export function jsonSchemaOf(verb: Verb): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(ARGUMENTS[verb], {
    override: ({ jsonSchema }) => delete jsonSchema.additionalProperties,
  })
  if (verb === 'create') delete schema.required
  return schema
}
