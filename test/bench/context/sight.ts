/** What a model can read in a request. Each message is spelt out once, however many requests carry it. */

/** The texts in a value, as they were written and not as JSON escapes them. */
const textsIn = (value: unknown): string[] =>
  typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [String(value)]

export const wordsOfCall = ({ args, result }): string => [...textsIn(args), result].join('\n')

function textsOfBlock(block): string[] {
  if (block.type === 'tool-call') return textsIn(JSON.parse(block.arguments))
  return block.type === 'tool-result' ? block.content.flatMap(textsOfBlock) : [block.text]
}

const known = new WeakMap<object, string[]>()

export function textsOf({ content }): string[] {
  if (!known.has(content)) known.set(content, content.flatMap(textsOfBlock))
  return known.get(content)!
}

/** Looks from the end, where most of what a step needs is. */
export const shows = ({ messages }, part: string): boolean =>
  messages.findLastIndex((message) => textsOf(message).some((text) => text.includes(part))) >= 0
