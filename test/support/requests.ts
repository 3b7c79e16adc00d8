/** Reads the requests that a model was sent. */

function textOfBlock(block) {
  if (block.type === 'tool-call') return `${block.name} ${block.arguments}`
  if (block.type === 'tool-result') return block.content.map(textOfBlock).join('\n')
  return block.text ?? `[${block.type}]`
}

export const messageText = (message): string => message.content.map(textOfBlock).join('\n')

/** All that the messages of a request say, calls and results included. */
export const requestText = (request): string => request.messages.map(messageText).join('\n')

export const occurrences = (text, part): number => text.split(part).length - 1

/** The plugin's messages of one kind (summary, stub, digest, notice or round), or of every kind. */
export const ownMessagesIn = (request, kind = '') =>
  request.messages.filter((message) => message.id.startsWith(`task-tree:${kind}`))

/** The rows of the tree in a status reply. */
export const rowsOf = (text): string[] => text.split('\n').filter((row) => /^ *g\d/.test(row))
