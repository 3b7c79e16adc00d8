/** Tells the shell calls that the plugin makes from the model's, by their ids. The host numbers those of a program. */

import type { ToolExecution } from '@deepseek-ai/dsh-tools'

const SUFFIX = ':check'

/** An id for a run inside the call `callId`. It is new to the log even if the provider has used that id before. */
export const newRunId = (callId: string): ToolExecution['callId'] =>
  `${callId}:${crypto.randomUUID()}${SUFFIX}` as ToolExecution['callId']

export const isOwnRunId = (innerCallId: string): boolean => innerCallId.endsWith(SUFFIX)

/** The model's own calls have no parent, whatever their ids. */
export const isOwnRun = ({ parent, callId }: ToolExecution): boolean => parent !== undefined && isOwnRunId(callId)
