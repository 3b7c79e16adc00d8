/**
 * Logs a text of any size that neither the model nor the person is shown.
 *
 * DSH has no event for this, and refuses a log with an event type of ours. A result's `meta` is lost in Code Mode,
 * and its text is shown and may be spilled. But the inbox logs each message that enters it, so a record is a message
 * that enters and is taken out at once.
 */

import type { Agent } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import { textContent, textOf } from './content.ts'
import type { Entry } from './entry.ts'
import { sourceOf } from './own-message.ts'

const ID_PREFIX = 'task-tree:record:'

export const isRecord = ({ id }: UserMessage): boolean => id.startsWith(ID_PREFIX)

/** Logs a record for the running call or command that has this id. */
export function logRecord({ inbox, session }: Agent, id: string, text: string): void {
  const message = {
    id: `${ID_PREFIX}${id}:${crypto.randomUUID()}`,
    role: 'user',
    content: textContent(text),
    source: sourceOf('A record of the task tree', session.header.version),
  } as UserMessage
  inbox.append('next-step', message)
  inbox.remove(message.id)
}

/** The entry for the record among messages that enter the inbox. */
export function recordIn(messages: readonly UserMessage[]): Entry | undefined {
  const { id, content = [] } = messages.find(isRecord) ?? {}
  return id && { type: 'record', id: id.slice(ID_PREFIX.length, id.lastIndexOf(':')), text: textOf(content) }
}
