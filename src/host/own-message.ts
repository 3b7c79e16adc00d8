/**
 * The plugin's own messages. Each carries its label in its message id, which every log migration keeps;
 * extra source fields would make a format 0 log impossible to upgrade.
 */

import type { UserMessage } from '@deepseek-ai/dsh-llm'
import { PLUGIN } from '../protocol/contract.ts'
import { clip } from '../protocol/strings.ts'
import { textContent } from './content.ts'
import { TOPICS, type Label } from './entry.ts'

/** A message before it is spelt for a host. The model reads `text`; the web UI shows `caption`. */
export interface OwnMessage {
  readonly label: Label
  readonly caption: string
  readonly text: string
}

const ID_PREFIX = 'task-tree:'
const MAX_CAPTION = 120

function fieldsOf(label: Label): readonly (string | number)[] {
  switch (label.kind) {
    case 'summary':
      return label.nodes
    case 'stub':
    case 'digest':
      return [label.node]
    case 'notice':
      return [label.topic]
    case 'round':
      return [label.round, label.cap]
  }
}

/** After its kind and fields, an id may list the calls that the message quotes and the nodes that are below it. */
function idOf(label: Label): string {
  const extras = [...(label.quotes ?? []).map((number) => `r${number}`), ...(('below' in label && label.below) || [])]
  const lists = extras.length > 0 ? [fieldsOf(label), extras] : [fieldsOf(label)]
  return `${ID_PREFIX}${label.kind}:${lists.map((list) => list.join(',')).join(':')}:${crypto.randomUUID()}`
}

/** The label of one of the plugin's messages, or `undefined` for anybody else's. */
export function labelOf(message: { readonly id: string }): Label | undefined {
  if (!message.id.startsWith(ID_PREFIX)) return undefined
  const [, kind, list = '', extras = '', last] = message.id.split(':')
  const label = bareLabel(kind, list)
  if (!label || last === undefined) return label
  const { calls = [], below = [] } = Object.groupBy(extras.split(','), (extra) =>
    extra.startsWith('r') ? 'calls' : 'below',
  )
  return { ...label, quotes: calls.map((ref) => Number(ref.slice(1))), ...(kind === 'summary' && { below }) }
}

function bareLabel(kind: string | undefined, list: string): Label | undefined {
  const fields = list.split(',')
  if (kind === 'summary') return { kind, nodes: fields }
  if (kind === 'stub' || kind === 'digest') return { kind, node: list }
  if (kind === 'round') return { kind, round: Number(fields[0]), cap: Number(fields[1]) }
  const topic = TOPICS.find((known) => known === list)
  return kind === 'notice' && topic ? { kind, topic } : undefined
}

/** The source of a message of ours. Format 4 refuses the older spelling, and formats before 3 the newer one. */
export function sourceOf(caption: string, format: number): object {
  const producer = format >= 4 ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN }
  return { ...producer, form: 'notice', summary: clip(caption, MAX_CAPTION) }
}

/** Spells a message for a session format. Half a character, for which a provider may refuse every later request, is replaced. */
export function messageOf(own: OwnMessage, format: number): UserMessage {
  return {
    id: idOf(own.label),
    role: 'user',
    content: textContent(own.text.toWellFormed()),
    source: sourceOf(own.caption, format),
  } as UserMessage
}

/** Typed input; and on later hosts, a late answer to a question and a message from a chat app. */
const PERSONS_SOURCES = ['user', 'user-question-reply', 'im']

/** Whether a person wrote a message. Its source says so; its role does not. */
export const isFromPerson = (message: { readonly source: { readonly kind: string } }): boolean =>
  PERSONS_SOURCES.includes(message.source.kind)
