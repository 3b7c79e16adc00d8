/** Says what the input tokens of a session are spent on. */

import { CHARS_PER_TOKEN, type Ledger } from './ledger.ts'

export const FIXED_PREFIX = 32_000
const RECENT_RESPONSES = 4

export const PARTS = {
  fixed: 'The fixed prefix',
  own: "The plugin's section and schemas",
  person: 'Human messages',
  answers: "The model's answers",
  recent: 'The last four responses, with their results',
  files: 'Older reads and writes',
  edits: 'Older edits',
  plans: 'Older tree calls and todo lists',
  older: 'Other older work',
  digests: 'Digests',
  summaries: 'Summaries and stubs',
  rest: 'Notices and the rest',
}

export type Part = keyof typeof PARTS

function partOfResponse({ content }): Part {
  const tools: string[] = content.flatMap(({ name }) => name ?? [])
  if (tools.length === 0) return 'answers'
  if (tools.includes('read') || tools.includes('write')) return 'files'
  if (tools.includes('edit')) return 'edits'
  return tools.some((name) => /^(tree_task_(?!recall)|todo_write)/.test(name)) ? 'plans' : 'older'
}

function partOfMessage({ id, source }): Part {
  if (source.kind === 'user') return 'person'
  if (id.startsWith('task-tree:digest')) return 'digests'
  return /^task-tree:(summary|stub)/.test(id) ? 'summaries' : 'rest'
}

/** Adds up one session's requests. */
export class Shares {
  readonly tokens = Object.fromEntries(Object.keys(PARTS).map((part) => [part, 0])) as Record<Part, number>
  /** What each message is, and the request in which it was first seen. */
  readonly #seen = new Map<string, { part: Part; since: number }>()

  /** Counts the request that the ledger billed last. */
  count({ messages }, ledger: Ledger): void {
    const now = ledger.bills.length
    let header = ledger.bills[now - 1].input
    let part: Part = 'rest'
    for (const message of messages) {
      // A tool result counts with its response.
      if (message.content[0].type !== 'tool-result') part = this.#partOf(message, now)
      const { tokens } = ledger.pieceOf(message)
      this.tokens[part] += tokens
      header -= tokens
    }
    this.tokens.fixed += FIXED_PREFIX / CHARS_PER_TOKEN
    this.tokens.own += header - FIXED_PREFIX / CHARS_PER_TOKEN
  }

  #partOf(message, now: number): Part {
    const isResponse = message.role === 'assistant'
    if (!this.#seen.has(message.id))
      this.#seen.set(message.id, { part: isResponse ? partOfResponse(message) : partOfMessage(message), since: now })
    const { part, since } = this.#seen.get(message.id)!
    return isResponse && part !== 'answers' && now - since < RECENT_RESPONSES ? 'recent' : part
  }
}
