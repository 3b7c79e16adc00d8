/** The host's extension points, in the plugin's terms. */

import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-commands'
import type {} from '@deepseek-ai/dsh-system-prompt'
import type {} from '@deepseek-ai/dsh-tools'
import { COMMAND, PLUGIN, Refused } from '../protocol/contract.ts'
import type { Agent, UserMessage } from './agent.ts'
import { textContent } from './content.ts'
import type { ToolCall } from './entry.ts'
import { isFromPerson } from './own-message.ts'
import { isOwnRun } from './own-run.ts'
import type { Running } from './run-shell.ts'
import { isRecord } from './record.ts'
import { isWork } from './work-tools.ts'

export interface Tool {
  readonly name: string
  readonly description: string
  /** JSON Schema. The host does not check arguments against it. */
  readonly parameters: Record<string, unknown>
}

/**
 * Registers a tool that replies with text, and refuses by throwing. Its calls never overlap other calls. Half a
 * character in its words is replaced, as in the plugin's messages.
 */
export function addTool(
  ctx: Context,
  tool: Tool,
  run: (input: unknown, agent: Agent | undefined, running: Running) => Promise<string>,
): void {
  ctx.tools.register({
    ...tool,
    output: { schema: { type: 'string' }, render: (_, reply) => textContent(reply as string) },
    async execute(input, exec) {
      try {
        return (await run(input, exec.agent, exec)).toWellFormed()
      } catch (error) {
        throw error instanceof Refused ? new Refused(error.message.toWellFormed()) : error
      }
    },
  })
}

/** Registers a judge of the model's tool calls. A returned text refuses the call and leaves the tool list as it is. */
export function addGuard(ctx: Context, judge: (call: ToolCall, agent: Agent) => string | undefined): void {
  ctx.tools.guard((exec) => {
    const { callId: id, name, arguments: input, agent } = exec
    return agent && !isOwnRun(exec) ? judge({ id, name, input }, agent)?.toWellFormed() : undefined
  })
}

/** Hears that a call has ended, before its result is logged. */
export type AfterCall = (failed: boolean) => Promise<void>

/** Calls `before` as each call of a work tool is about to run, once it is approved. No fault reaches the call. */
export function aroundCalls(
  ctx: Context,
  before: (call: ToolCall, agent: Agent) => Promise<AfterCall>,
  onFault: (agent: Agent, error: unknown) => void,
): void {
  ctx.on('tools/execute', async ({ callId: id, name, arguments: input, agent }, next) => {
    const call = { id, name, input }
    if (!agent || !isWork(call)) return next()
    const report = (error: unknown): void => onFault(agent, error)
    const after = await before(call, agent).catch(report)
    const result = await next()
    await after?.(result.isError).catch(report)
    return result
  })
}

export function addPromptSection(ctx: Context, order: number, text: string): void {
  ctx.systemPrompt.section({ name: PLUGIN, order, text })
}

/** Registers the slash command, once the host has commands. `run` never throws. */
export function addCommand(
  ctx: Context,
  about: { readonly description: string; readonly hint: string },
  run: (input: string, agent: Agent, id: string) => Promise<{ ok: boolean; text: string }>,
): void {
  ctx.inject(['commands'], ({ commands }) => {
    commands.register({
      name: COMMAND,
      description: about.description,
      input: { hint: about.hint },
      async handler({ rawInput, agent, commandId }) {
        const { ok, text } = await run(rawInput, agent, commandId)
        return { kind: ok ? 'success' : 'error', text }
      },
    })
  })
}

/** The two halves of the work before a request. Neither may throw or wait: the inbox is already claimed. */
export interface StepHooks {
  /** Runs ahead of other plugins, host compaction among them. `false` ends the turn. */
  admit(agent: Agent, claimed: readonly UserMessage[]): boolean
  /** Runs after them, and gives the messages that open the step. */
  compose(agent: Agent, messages: readonly UserMessage[]): UserMessage[]
}

export function beforeStep(ctx: Context, hooks: StepHooks): void {
  ctx.on(
    'agent/pre-step',
    async ({ agent, messages, step }, next) => {
      if (!hooks.admit(agent, messages)) return { kind: 'reject' }
      const decision = await next()
      if (decision.kind === 'reject') return decision
      // Only a crash leaves a record in the inbox.
      const meant = decision.messages.filter((message) => !isRecord(message))
      // A turn that opens with no message makes no request, and a notice must not cause one.
      return { ...decision, messages: step === 1 && meant.length === 0 ? meant : hooks.compose(agent, meant) }
    },
    { prepend: true },
  )
}

/** Calls `listener` when the model has stopped and the turn is about to end; not after Stop or an error. */
export function onTurnStopping(ctx: Context, listener: (agent: Agent) => void): void {
  ctx.on('agent/turn-stopping', ({ agent }) => listener(agent))
}

/**
 * Calls `listener` when a queued continuation goes stale: a person writes, another plugin makes the turn go on,
 * the agent rests, or the plugin unloads.
 */
export function onRoundsStale(ctx: Context, listener: (agent: Agent) => void): void {
  ctx.on('agent/inbox/inserted', ({ agent, message }) => {
    if (isFromPerson(message)) listener(agent)
  })
  ctx.on('agent/pre-step', ({ agent, step }, next) => {
    if (step > 1) listener(agent)
    return next()
  })
  ctx.on('agent/status', ({ agent, status }) => {
    if (status === 'idle') listener(agent)
  })
  const { agents } = ctx
  ctx.effect(() => () => agents.list().forEach(listener))
}
