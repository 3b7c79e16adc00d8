/** Joins radio packets into frames. See docs/radio.md. */
export function createReceiver() {
  const waiting = new Map()
  return (packet) => {
    const key = packet.seq
    if (!waiting.has(key)) waiting.set(key, { since: packet.at, parts: [], count: 0 })
    const frame = waiting.get(key)
    frame.parts[packet.part - 1] = packet.text
    frame.count++
    if (frame.count < packet.of) return null
    waiting.delete(key)
    return frame.parts.join('')
  }
}
