/** Follows the settings that later hosts change in place, without reloading the plugin. */

import type { Context } from '@deepseek-ai/cordis'
import { warn } from './report.ts'

declare module '@deepseek-ai/cordis' {
  interface Events {
    'loader/volatile-update'(): void
  }
}

/**
 * Calls `mount` in a scope of its own, and anew after each such change. The plugin itself stays loaded meanwhile,
 * since the host takes no settings for one that is not.
 */
export async function mountLive(ctx: Context, services: string[], mount: (scope: Context) => void): Promise<void> {
  const fiber = await ctx.inject(services, mount)
  ctx.on('loader/volatile-update', () => {
    fiber.restart().catch((error: unknown) => warn(ctx, `the new settings could not be applied: ${String(error)}`))
  })
}
