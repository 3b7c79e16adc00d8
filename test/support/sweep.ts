/** Tools and scripts with which a test makes trims happen, and sees what they kept. */

import { expect } from 'vitest'
import { call, work } from '../../scripts/dsh/script.ts'
import { messageText, ownMessagesIn, requestText } from './requests.ts'
import { scenario } from './scenario.ts'

export const shown = ({ tag, size = 3000 }) => `<<${tag}>>`.padEnd(size, ' filler')
const fail = () => Promise.reject(new Error('No such thing.'))

/** A `read` gives the `text` that it is asked for, or else its tag. A `bash` prints its `output`, or its tag. */
export const tools = {
  read: (args) => args.text ?? (args.tag ? shown(args) : fail()),
  write: () => 'written',
  edit: () => 'edited',
  bash: ({ command, tag, output = tag ? shown({ tag }) : 'ran' }) => (command === 'npm test' ? fail() : output),
  todo_write: () => 'noted',
  skill: shown,
  ask_user_question: shown,
}

export const read = (file_path, tag?, more = {}) => call('read', { file_path, tag, ...more })
export const edit = (file_path, new_string = 'new', old_string = 'old') =>
  call('edit', { file_path, old_string, new_string })
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
export const chores = (count, name = 'chore') => times(count, (index) => work(`${name}${index}`))

let floods = 0
/** Work so large that, once it is stale, a trim pays for anything in these tests. No two are the same call. */
export const flood = () => [work('flood', 400_000 + (floods += 1)), ...chores(6, `after${floods}-`)]

export const SWEEP = { tools, config: { trimTokens: 150_000 } }
export const digests = (chat): string[] => ownMessagesIn(chat.requests.at(-1), 'digest').map(messageText)
export const tagsIn = (request): string[] => requestText(request).match(/(?<=<<)[\w-]+(?=>>)/g) ?? []

/**
 * Plays `script` between two floods, which only together reach `trimTokens`. So one trim passes over all of it,
 * and whatever is still there stayed by rule and not for its price.
 */
export async function swept(script, chat?, words = 'Start.') {
  chat ??= (await scenario(SWEEP)).chat
  await chat.say(words, [flood()[0], ...script, ...flood()])
  if (!chat.seen.includes('<<after')) throw new Error('The script ended its turn before the second flood.')
  expect(chat.seen).not.toContain('<<flood>>')
  return { chat, kept: tagsIn(chat.requests.at(-1)).filter((tag) => !tag.startsWith('after')) }
}
