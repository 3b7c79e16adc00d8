/** Lets DSH's page ask the plugin things, over routes that DSH guards as it guards its own API. */

import type { Context } from '@deepseek-ai/cordis'
import { z } from 'zod'
import { CHANNEL, LIMITS } from '../protocol/contract.ts'

type Handler = (question: string, payload: unknown) => Promise<object>

/** DSH 0.1.0 gives a plugin a channel of its own. On DSH 0.2 that fails, and a plugin adds routes under `/api`. */
interface Connection {
  readonly rpc: { handle(channel: string, handler: Handler, options: { authority: 'trusted-host' }): unknown }
  readonly fetch?: {
    register(route: {
      path: string
      methods: ['POST']
      requestBody: 'buffered'
      fetch(request: Request): Promise<Response>
    }): unknown
  }
}

const envelope = z.object({ rpcId: z.string(), payload: z.unknown() })
const asked = z.object({ sessionId: z.string(), about: z.string().max(LIMITS.query) })

/** A route speaks as a channel does, so that the page asks both with DSH's own client. */
async function respond(request: Request, question: string, handle: Handler): Promise<Response> {
  const { data, error } = envelope.safeParse(await request.json().catch(() => undefined))
  if (error) return new Response(z.prettifyError(error), { status: 400 })
  return Response.json({ type: 'server-response', rpcId: data.rpcId, result: await handle(question, data.payload) })
}

/** Answers these questions, once the host serves a page. What `answer` throws reaches the page as a failure. */
export function addQuestions<Question extends string>(
  ctx: Context,
  questions: readonly Question[],
  answer: (question: Question, sessionId: string, about: string) => Promise<unknown>,
): void {
  const known = z.enum(questions)
  const handle: Handler = async (question, payload) => {
    try {
      const { sessionId, about } = asked.parse(payload)
      return { ok: true, value: await answer(known.parse(question), sessionId, about) }
    } catch (error) {
      const message = error instanceof z.ZodError ? z.prettifyError(error) : String(error)
      // The page throws on a code that DSH does not know.
      return { ok: false, error: { code: 'internal', message, details: {} } }
    }
  }
  ctx.inject(['connection'], (scope) => {
    const { rpc, fetch: routes } = scope.get('connection') as Connection
    if (!routes) return void rpc.handle(CHANNEL, handle, { authority: 'trusted-host' })
    for (const question of questions)
      routes.register({
        path: `/api${CHANNEL}/${question}`,
        methods: ['POST'],
        requestBody: 'buffered',
        fetch: (request) => respond(request, question, handle),
      })
  })
}
