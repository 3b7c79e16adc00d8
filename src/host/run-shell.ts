/** Runs a command through the host's own shell tool, so that its sandbox, approvals, hooks and Stop all apply. */

import type { Context } from '@deepseek-ai/cordis'
import type { ToolRunContext } from '@deepseek-ai/dsh-tools'
import type { Agent } from './agent.ts'
import { addToPrompt } from './approval.ts'
import { executeReviewably } from './auto-review.ts'
import { refusalIn } from './content.ts'
import { newRunId } from './own-run.ts'
import { firstWorkspaceOf } from './paths.ts'
import { forPersistentShell, statusFromPersistentShell } from './persistent-shell.ts'
import { SHELLS } from './shell.ts'

/** A call of one of the plugin's tools, while it runs. */
export type Running = ToolRunContext

/** The end of one of a command's outputs, and the file in which the host kept all of it. */
export interface Output {
  readonly text: string
  readonly spillPath?: string
}

/** How a run ended. A `refused` one may never have started, and its output is the host's reason. */
export type ShellRun = { readonly outputs: readonly Output[] } & (
  | { readonly ending: 'exited'; readonly code: number }
  | { readonly ending: 'timedOut' | 'killed' | 'denied' | 'refused' | 'noShell' }
)

/** What the host's shell tools return. DSH 0.2 does not end a command that is late, but promotes it to a job. */
type Value =
  | string
  | { readonly kind: 'promoted'; readonly jobId: string; readonly output: string }
  | {
      readonly kind: 'foreground'
      readonly exitCode: number | null
      readonly timedOut: boolean
      readonly stopped?: unknown
      readonly stdout: Output
      readonly stderr: Output
      readonly sandbox?: { readonly denied: boolean }
    }

interface Jobs {
  kill(id: string, caller: string, reason: string): unknown
  wait(id: string, timeoutMs: number, caller: string): Promise<unknown>
}

const KILL_MS = 30_000

/** A job that somebody waits for does not wake the agent as it ends. */
async function endJob(ctx: Context, agent: Agent, id: string): Promise<void> {
  const jobs = ctx.get('jobs') as unknown as Jobs
  jobs.kill(id, agent.id, 'The check ran out of time.')
  await jobs.wait(id, KILL_MS, agent.id)
}

function runOf(value: Value): ShellRun {
  if (typeof value === 'string') {
    const { text, code } = statusFromPersistentShell(value)
    return code === undefined
      ? { ending: 'killed', outputs: [{ text }] }
      : { ending: 'exited', code, outputs: [{ text }] }
  }
  if (value.kind === 'promoted') return { ending: 'timedOut', outputs: [{ text: value.output }] }
  const outputs = [value.stdout, value.stderr]
  if (value.timedOut) return { ending: 'timedOut', outputs }
  if (value.sandbox?.denied) return { ending: 'denied', outputs }
  if (value.stopped !== undefined || value.exitCode === null) return { ending: 'killed', outputs }
  return { ending: 'exited', code: value.exitCode, outputs }
}

/** Runs a command in the folder where the session began, as a part of the call `running`. Any approval prompt shows `question`. */
export async function runInShell(
  ctx: Context,
  agent: Agent,
  running: Running,
  request: { readonly command: string; readonly description: string; readonly timeoutMs: number },
  question: string,
): Promise<ShellRun> {
  const shell = SHELLS.map((name) => ctx.tools.get(name, agent)).find((tool) => tool !== undefined)
  if (!shell) return { ending: 'noShell', outputs: [] }
  const workdir = firstWorkspaceOf(agent.session)
  const isPersistent = !Object.hasOwn(shell.parameters.properties ?? {}, 'workdir')
  const callId = newRunId(running.callId)
  const stopAdding = addToPrompt(ctx, callId, question)
  const result = await executeReviewably(ctx, {
    callId,
    rootCallId: running.rootCallId,
    parent: running.token,
    signal: running.signal,
    agent,
    name: shell.name,
    arguments: isPersistent
      ? { command: forPersistentShell(shell.name, request.command, workdir) }
      : { ...request, workdir },
  }).finally(stopAdding)
  for (const message of result.additionalContexts ?? []) running.deferContext(message)
  if (result.isError) return { ending: 'refused', outputs: [{ text: refusalIn(result.content) }] }
  const value = result.value as Value
  if (typeof value === 'object' && value.kind === 'promoted') await endJob(ctx, agent, value.jobId)
  return runOf(value)
}
