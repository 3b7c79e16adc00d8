/** What a model can tell from one request. It has no other memory. */

import { posix } from 'node:path'
import { messageText } from '../requests.ts'

export const FOLDER = '/project'
export const pathOf = (path: string): string => posix.resolve(FOLDER, path)

export interface SeenCall {
  name: string
  args
  result: string
  failed: boolean
}

export interface View {
  /** The lines of the person's first message. */
  orders: string[]
  /** All other messages. */
  text: string
  /** The lines of the messages that are neither the person's, the model's nor a tool's. */
  notes: string[]
  calls: SeenCall[]
  /** Each file as it seems to be: its latest read or write in view, with the later edits that are in view. */
  files: Map<string, string>
}

function callsIn(messages): SeenCall[] {
  const blocks = messages.flatMap(({ content }) => content)
  const results = new Map(blocks.map((block) => [block.toolCallId, block]))
  return blocks
    .filter(({ type }) => type === 'tool-call')
    .map(({ id, name, arguments: args }) => {
      const reply = results.get(id) as { isError: boolean }
      const result = messageText({ content: [reply] })
      return { name, args: JSON.parse(args), result, failed: reply.isError || /^\[exit code: /m.test(result) }
    })
}

function filesIn(calls: SeenCall[]): Map<string, string> {
  const files = new Map<string, string>()
  for (const { name, args, result } of calls.filter(({ args, failed }) => args.file_path && !failed)) {
    const path = pathOf(args.file_path)
    if (name === 'read') files.set(path, result.match(/(?<=^\d+: ).*/gm)!.join('\n'))
    if (name === 'write') files.set(path, args.content)
    if (name === 'edit' && files.has(path)) files.set(path, files.get(path)!.replace(args.old_string, args.new_string))
  }
  return files
}

export function viewOf({ messages }): View {
  const first = messages.find(({ source }) => source.kind === 'user')
  const others = messages.filter((message) => message !== first)
  const notes = others.filter(({ role, content }) => role === 'user' && content[0].type === 'text')
  const calls = callsIn(messages)
  return {
    orders: messageText(first).split('\n'),
    text: others.map(messageText).join('\n'),
    notes: notes.flatMap((message) => messageText(message).split('\n')),
    calls,
    files: filesIn(calls),
  }
}
