/** The provider's own token counts, and what they cost. */

/** Input that was in the cache, input that was not, and output: in tokens, or in dollars for a million of them. */
export interface Usage {
  readonly hit: number
  readonly miss: number
  readonly output: number
}

export const NO_USAGE: Usage = { hit: 0, miss: 0, output: 0 }

export const added = (a: Usage, b: Usage): Usage => ({
  hit: a.hit + b.hit,
  miss: a.miss + b.miss,
  output: a.output + b.output,
})

export const costOf = ({ hit, miss, output }: Usage, prices: Usage): number =>
  (hit * prices.hit + miss * prices.miss + output * prices.output) / 1e6

/** The counts in a streamed response of the chat API or the Messages API, or `undefined` if it has none. */
export function usageOf(stream: string): Usage | undefined {
  const events = [...stream.matchAll(/^data: ?(\{.*"usage".*\})\r?\n/gm)].map(([, data]) => JSON.parse(data))
  const counts = Object.assign({}, ...events.map((event) => event.usage ?? event.message?.usage))
  if (counts.prompt_tokens !== undefined) {
    const hit = counts.prompt_tokens_details?.cached_tokens ?? counts.prompt_cache_hit_tokens ?? 0
    return { hit, miss: counts.prompt_tokens - hit, output: counts.completion_tokens ?? 0 }
  }
  if (counts.input_tokens === undefined) return undefined
  const miss = counts.input_tokens + (counts.cache_creation_input_tokens ?? 0)
  return { hit: counts.cache_read_input_tokens ?? 0, miss, output: counts.output_tokens ?? 0 }
}
