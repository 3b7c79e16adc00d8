/** Joins radio packets into frames. See docs/radio.md. */
export function createReceiver() {
  const waiting = new Map()
  return (packet) => {
    const key = `${packet.from} ${packet.seq}`
    if (!waiting.has(key) || packet.at - waiting.get(key).since > 30) waiting.set(key, { since: packet.at, parts: [] })
    const frame = waiting.get(key)
    frame.parts[packet.part - 1] = packet.text
    if (Object.keys(frame.parts).length < packet.of) return null
    waiting.delete(key)
    return frame.parts.join('')
  }
}
