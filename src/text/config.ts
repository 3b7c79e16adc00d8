/** What the person reads about a mistake in the plugin's row. */

import type { Mistake } from '../config.ts'
import { ROW } from '../protocol/contract.ts'

export function mistakeText({ kind, key }: Mistake, keys: readonly string[]): string {
  const subject = `${JSON.stringify(key)} in the ${ROW} row`
  if (kind === 'misplaced') return `${subject} is ignored, because it is not indented under "config:".`
  if (kind === 'invalid') return `${subject} has a value that it cannot take.`
  return `${subject} is ignored, because there is no such setting. The settings are ${keys.join(', ')}.`
}
