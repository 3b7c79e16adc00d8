/** Follows whether the plugin is on, which its host half writes into the page's HTML. */

import { PLUGIN } from '../../../protocol/contract.ts'
import type { Switch } from '../../panel/views.ts'
import type { ClientContext } from './context.ts'
import { storeOf } from './store.ts'

const switchIn = (page: Document): Switch | undefined =>
  page.querySelector<HTMLMetaElement>(`meta[name="${PLUGIN}"]`)?.content as Switch | undefined

/** Returns a hook. The page is read again whenever the host's config may have changed. */
export function followSwitch(ctx: ClientContext): () => Switch | undefined {
  const first = switchIn(document)
  const state = storeOf(first)
  let asked = 0

  async function read(): Promise<void> {
    const turn = (asked += 1)
    const html = await (await fetch(location.pathname, { cache: 'no-store' })).text()
    const value = switchIn(new DOMParser().parseFromString(html, 'text/html'))
    if (value && turn === asked) state.set(value)
  }
  // While the host is away the last answer stands, and its return asks again.
  const refresh = (): void => void read().catch(() => {})

  if (first) {
    // A new config reloads the plugin, which registers its command anew.
    ctx.remote.$on?.('commands/change', refresh)
    ctx.on('connection/reset', refresh)
  }
  return state.use
}
