import { decode } from './frame.js'
import { calibrate } from './stations.js'

export function readLog(text) {
  const [seen, errors] = [new Map(), []]
  text.split(/\r?\n/).forEach((frame, index) => {
    if (!frame.trim()) return
    try {
      const reading = calibrate(decode(frame))
      const key = reading.time + reading.station
      if (!seen.has(key)) seen.set(key, reading)
    } catch ({ message }) {
      errors.push({ line: index + 1, message })
    }
  })
  return { readings: [...seen].sort(([a], [b]) => a.localeCompare(b)).map(([, reading]) => reading), errors }
}
