/**
 * Adds to the host's approval prompt for one call. The prompt shows a command only if the model made the call itself,
 * but it always shows the reason for asking, as plain text.
 */

import type { Context } from '@deepseek-ai/cordis'
import type { PreToolDecision } from '@deepseek-ai/dsh-tools'

/** Later hosts log `reason`, and show `displayReason` in the person's language if there is one. */
type Ask = Extract<PreToolDecision, { kind: 'ask' }> & { readonly displayReason?: Readonly<Record<string, string>> }

function endingWith(words: string, ask: Ask): Ask {
  const extended = (reason?: string): string => (reason ? `${reason} — ${words}` : words)
  const shown = Object.entries(ask.displayReason ?? {}).map(([locale, text]) => [locale, extended(text)] as const)
  return { ...ask, reason: extended(ask.reason), ...(shown.length > 0 && { displayReason: Object.fromEntries(shown) }) }
}

/**
 * Ends any prompt for this call with `words`, until the returned function is called. It changes no decision. As the
 * latest listener to go first, it hears what all the others decide.
 */
export const addToPrompt = (ctx: Context, callId: string, words: string): (() => void) =>
  ctx.on(
    'tools/pre-execute',
    async (exec, next) => {
      const decision = await next()
      return exec.callId === callId && decision.kind === 'ask' ? endingWith(words, decision) : decision
    },
    { prepend: true },
  )
