/** The records that belong to no call or command: their ids, and how they are read. */

import { z } from 'zod'
import type { Background } from '../../machines/index.ts'
import { fromJson } from './json.ts'
import { notebookSchema, type Notebook } from './notebook.ts'

export const RECORDS = { background: 'background', files: 'files', notes: 'notes' } as const

const background = z.object({ subagent: z.boolean(), job: z.boolean() })

/** What ran outside the turn. */
export const readBackground = (text: string): Background | undefined => background.safeParse(fromJson(text)).data

/** The notes that a subagent was given. */
export const readNotebook = (text: string): Notebook | undefined => notebookSchema.safeParse(fromJson(text)).data

const fileChanges = z.object({ node: z.string(), paths: z.array(z.string()) })

/** The files that a node's command or subagent was seen to change. */
export type FileChanges = z.infer<typeof fileChanges>

export const readFileChanges = (text: string): FileChanges | undefined => fileChanges.safeParse(fromJson(text)).data
