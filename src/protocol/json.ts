/** Reads JSON that may be broken, or parsed already. */

/** The value of a JSON text. Anything else, broken JSON included, comes back as it is. */
export function fromJson(input: unknown): unknown {
  if (typeof input !== 'string') return input
  try {
    return JSON.parse(input)
  } catch {
    return input
  }
}
