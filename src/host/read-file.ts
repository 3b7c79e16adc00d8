/** Reads a file for the model, if the host's own read tool would: its guards, approvals, hooks and Stop all apply. */

import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecutionInput } from '@deepseek-ai/dsh-tools'
import type { Agent } from './agent.ts'
import { refusalIn } from './content.ts'
import type { Running } from './run-shell.ts'

const READ_TOOL = 'read'

/** The host's file system, which need not be this machine's. */
interface FileSystem {
  resolve(path: string): Promise<unknown>
  readBytes(target: unknown, signal: AbortSignal, maxBytes: number): Promise<Uint8Array>
}

/** `refusal` is the host's own reason. */
export type FileRead = { readonly path: string; readonly bytes: Uint8Array } | { readonly refusal: string }

/**
 * Reads as a part of the call `running`, or gives `undefined` if the model has no read tool. That tool cuts long lines
 * and files, so it is asked for one line, and the bytes then come from the file system behind it.
 */
export async function readAsModel(
  ctx: Context,
  agent: Agent,
  running: Running,
  request: { readonly path: string; readonly maxBytes: number },
): Promise<FileRead | undefined> {
  const fs = ctx.get('fs') as FileSystem | undefined
  if (!fs || !ctx.tools.get(READ_TOOL, agent)) return undefined
  const { signal, rootCallId, token: parent } = running
  const result = await ctx.tools.execute({
    callId: `${running.callId}:read` as ToolExecutionInput['callId'],
    rootCallId,
    parent,
    signal,
    agent,
    name: READ_TOOL,
    arguments: { file_path: request.path, limit: 1 },
  })
  for (const message of result.additionalContexts ?? []) running.deferContext(message)
  if (result.isError) return { refusal: refusalIn(result.content) }
  const { path } = result.value as { path: string }
  return fs.readBytes(await fs.resolve(path), signal, request.maxBytes).then(
    (bytes) => ({ path, bytes }),
    (error: unknown) => ({ refusal: error instanceof Error ? error.message : String(error) }),
  )
}
