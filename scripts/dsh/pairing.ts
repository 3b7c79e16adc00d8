/** Holds the messages of a request to the rule that every provider has for tool calls. */

/** Why a provider would refuse these messages, or `undefined` if each call is directly followed by its result. */
export function pairingFault(messages): string | undefined {
  let open: string[] = []
  for (const message of messages) {
    const result = message.content.find((block) => block.type === 'tool-result')
    if (result) {
      if (!open.includes(result.toolCallId)) return `the result of ${result.toolCallId} has no call`
      open = open.toSpliced(open.indexOf(result.toolCallId), 1)
    } else {
      if (open.length > 0) break
      open = message.content.filter((block) => block.type === 'tool-call').map((block) => block.id)
    }
  }
  return open.length > 0 ? `the call ${open[0]} has no result` : undefined
}
