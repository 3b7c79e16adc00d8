/** What the host's own compaction does to a context, with its default settings. */

/** It starts at this share of the model's window, and keeps this share of it. */
const THRESHOLD = 0.8
const RETAINED = 0.16

/** A context that has come this close to the threshold may pass it with the next results. */
const NEAR = 0.9

export const nearsCompaction = (size: number, window: number | null): boolean =>
  window !== null && size >= NEAR * THRESHOLD * window

/** The size of a context's messages once compaction has had its say, leaving out the summary that it writes. */
export const sizeAfterCompaction = (prefix: number, messages: number, window: number | null): number =>
  window !== null && prefix + messages >= THRESHOLD * window
    ? Math.min(messages, Math.floor(RETAINED * window))
    : messages
