/** Follows the plugin's set-up, which its host half writes into the page's HTML. */

import { useEffect } from 'react'
import { PLUGIN } from '../../../protocol/contract.ts'
import type { Setup } from '../../panel/views.ts'
import type { Page } from '../model/page.ts'
import type { ClientContext } from './context.ts'
import { storeOf } from './store.ts'

/** DSH reports no edit that it ignores, so a page that shows the set-up asks this often. */
const WATCH_MS = 1500
/** The tag is also missing while the plugin reloads, which takes less than this. */
const RELOAD_MS = 500

const tagIn = (page: Document): string | undefined =>
  page.querySelector<HTMLMetaElement>(`meta[name="${PLUGIN}"]`)?.content

const setupIn = (tag: string): Setup => JSON.parse(decodeURIComponent(tag)) as Setup

async function fetchTag(): Promise<string | undefined> {
  const response = await fetch(location.pathname, { cache: 'no-store' })
  if (!response.ok) throw new Error(response.statusText)
  return tagIn(new DOMParser().parseFromString(await response.text(), 'text/html'))
}

/** Returns two hooks. Both follow each reload of the plugin, and `useWatched` each edit of its files too. */
export function followSetup(ctx: ClientContext): Record<'use' | 'useWatched', Page['useSetup']> {
  const first = tagIn(document)
  const state = storeOf<ReturnType<Page['useSetup']>>(first === undefined ? undefined : setupIn(first))
  let [known, asked, answered] = [first, 0, 0]

  async function read(): Promise<void> {
    const turn = (asked += 1)
    const tag = (await fetchTag()) ?? (await new Promise((done) => setTimeout(done, RELOAD_MS)).then(fetchTag))
    if (turn < answered) return
    answered = turn
    if (tag !== known) state.set(tag === undefined ? 'unloaded' : setupIn(tag))
    known = tag
  }
  // While the host is away the last answer stands, and its return asks again.
  const refresh = (): void => void read().catch(() => {})

  // A later host adds this script to a page that was served before the plugin was there.
  if (first === undefined) refresh()
  // A new config reloads the plugin, which registers its command anew.
  ctx.remote.$on?.('commands/change', refresh)
  ctx.on('connection/reset', refresh)

  function useWatched(): ReturnType<Page['useSetup']> {
    useEffect(() => {
      refresh()
      const timer = setInterval(refresh, WATCH_MS)
      return () => clearInterval(timer)
    }, [])
    return state.use()
  }
  return { use: state.use, useWatched }
}
