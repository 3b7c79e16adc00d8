/** What the host's own compaction does to a context, with its default settings. */

/** It starts at this share of the model's window, and keeps this share of it. */
const THRESHOLD = 0.8
const RETAINED = 0.16

/** The size of a context's messages once compaction has had its say, leaving out the summary that it writes. */
export const sizeAfterCompaction = (prefix: number, messages: number, window: number | null): number =>
  window !== null && prefix + messages >= THRESHOLD * window
    ? Math.min(messages, Math.floor(RETAINED * window))
    : messages
