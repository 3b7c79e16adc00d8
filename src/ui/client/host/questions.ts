/** Puts a question to the plugin's host half. */

import { CHANNEL } from '../../../protocol/contract.ts'
import type { Page } from '../model/page.ts'
import type { ClientContext } from './context.ts'

export const askerOn =
  (ctx: ClientContext, sessionId: string): Page['ask'] =>
  async (question, about = '') => {
    // The hosts that have this service serve a plugin's routes under their own channel.
    const [channel, endpoint] = ctx.get('uiConversation')
      ? ['/api', `${CHANNEL.slice(1)}/${question}`]
      : [CHANNEL, question]
    const answer = await ctx.connection.rpc.call(channel, endpoint, { sessionId, about })
    if (!answer.ok) throw new Error(answer.error.message)
    return answer.value as never
  }
