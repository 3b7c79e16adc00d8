import { decode } from './frame.js'

export function readLog(text) {
  return text.trim().split('\n').map(decode)
}
