/** A recorded session: all that a person and a coding agent said and did, and what each response relied on. */

import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { z } from 'zod'

const call = z.object({
  name: z.string().regex(/^\w+$/),
  args: z.record(z.string(), z.unknown()),
  result: z.string(),
  error: z.boolean().optional(),
  /** Lines of an edit's old text that an earlier call on that file showed. */
  lines: z.array(z.string()).optional(),
})

const item = z.object({ id: z.union([z.number(), z.string()]), status: z.string(), title: z.string() })

const step = z.object({
  t: z.literal('step'),
  text: z.string(),
  reasoning: z.string(),
  calls: z.array(call),
  todo: z.array(item).optional(),
  /** Names that the calls use, each with the number of the latest call that showed it. */
  needs: z.array(z.object({ name: z.string(), call: z.int().min(1).nullable() })).optional(),
})

const record = z.discriminatedUnion('t', [z.object({ t: z.literal('user'), text: z.string() }), step])

/** A result is replayed as a success, unless a variant sets `throws`. */
export type RecordedCall = z.infer<typeof call> & { throws?: boolean }
export type TodoItem = z.infer<typeof item>
export type Step = z.infer<typeof step>

export interface Recording {
  name: string
  records: z.infer<typeof record>[]
}

/** Input that the benchmark cannot use. Its message names the place. */
export class BadInput extends Error {}

const EXTENSION = /\.jsonl(\.gz)?$/

export const stepsOf = ({ records }: Recording): Step[] => records.filter((each) => each.t === 'step')

/** Runs `read`, and names the place if it fails. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read()
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : []
    const cause = issue ? `${issue.path.join('.') || 'record'}: ${issue.message}` : (error as Error).message
    throw new BadInput(`${place}: ${cause}`)
  }
}

/** Reads one file's text. Line 1 names the source, and each other line is a record. */
export function parseRecording(file: string, text: string): Recording {
  const [source, ...lines] = text.split('\n')
  if (at(`${file}:1`, () => JSON.parse(source))?.t) throw new BadInput(`${file}:1: the first line must name the source`)
  const records = lines.flatMap((line, index) =>
    line.trim() === '' ? [] : at(`${file}:${index + 2}`, () => record.parse(JSON.parse(line))),
  )
  if (!records.some(({ t }) => t === 'step')) throw new BadInput(`${file}: has no step record`)
  return { name: basename(file).replace(EXTENSION, ''), records }
}

function readRecording(file: string): Recording {
  const bytes = at(file, () => (file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file)))
  return parseRecording(file, new TextDecoder().decode(bytes))
}

/** The recordings of a folder whose file names hold `part`, by name. Throws `BadInput`. */
export function readRecordings(folder: string, part = ''): Recording[] {
  const files = at(folder, () => readdirSync(folder)).filter((name) => EXTENSION.test(name) && name.includes(part))
  if (files.length === 0) throw new BadInput(`${folder}: holds no file *${part && `${part}*`}.jsonl or .jsonl.gz`)
  return files.toSorted().map((name) => readRecording(join(folder, name)))
}
