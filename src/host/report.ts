/** Gets a line to the person who runs DSH. */

import type { Context } from '@deepseek-ai/cordis'
import { PLUGIN } from '../protocol/contract.ts'

/** Writes a warning to the host's logger, and to stderr too: no shipped profile shows what the logger is told. */
export function warn(ctx: Context, message: string): void {
  const line = `${PLUGIN}: ${message}`
  ctx.logger.warn('%s', line)
  console.error(line)
}
