/** Runs `/task-tree` commands, and hears the replies to those that the person types. */

import { COMMAND } from '../../../protocol/contract.ts'
import type { Translate } from '../locales/index.ts'
import type { Reply } from '../model/page.ts'
import type { ClientContext } from './context.ts'
import { storeOf } from './store.ts'
import { replyOf } from './transcript.ts'

export interface Commands {
  run(t: Translate, sessionId: string, line: string): Promise<Reply>
  useLastReply(sessionId: string): Reply | undefined
}

export function commandsOn(ctx: ClientContext): Commands {
  const last = storeOf<{ readonly sessionId?: string; readonly reply?: Reply }>({})
  ctx.on('command/executed', (sessionId, name, result) => {
    if (name === COMMAND) last.set({ sessionId, reply: replyOf(result) })
  })
  return {
    async run(t, sessionId, line) {
      const unsent = (cause: string): Reply => ({ ok: false, unsent: true, text: t('command.unsent', { cause }) })
      try {
        const answer = await ctx.remote.commands.execute(sessionId, `/${COMMAND} ${line}`, [])
        if (!answer.ok) return unsent(answer.error.message)
        if (!answer.value) return { ok: false, text: t('command.missing') }
        const reply = replyOf(answer.value.result)
        // A refusal is shown where it was asked for.
        last.set({ sessionId, reply: reply.ok ? reply : undefined })
        return reply
      } catch (error) {
        return unsent(String(error))
      }
    },
    useLastReply(sessionId) {
      const latest = last.use()
      return latest.sessionId === sessionId ? latest.reply : undefined
    },
  }
}
