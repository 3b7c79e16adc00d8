/** Reads what a model may send in place of an id, a list or a node. */

import { fromJson } from './json.ts'

/** An id as the plugin spells it: letter case and spaces do not matter. */
export const tidyId = (id: string): string => id.replace(/\s+/g, '').toLowerCase()

/** A list, a list sent as JSON text, or its only item. Text that looks like broken JSON stays text, and fails. */
export function toList(input: unknown): unknown {
  if (typeof input !== 'string') return Array.isArray(input) || input === undefined || input === null ? input : [input]
  if (!/^\s*[[{]/.test(input)) return /[\n\r]/.test(input.trim()) ? input : [input]
  const value = fromJson(input)
  return typeof value === 'string' ? value : toList(value)
}

/** An object, an object sent as JSON text, or a plain title. */
export function toItem(input: unknown): unknown {
  if (typeof input !== 'string') return input
  return /^\s*\{\s*"/.test(input) ? fromJson(input) : { title: input }
}
