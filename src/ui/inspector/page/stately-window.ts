/** Opens Stately's hosted inspector, and feeds that window for as long as it stays on that site. */

import type { NodeReport } from '../protocol.ts'
import type { Picture, SessionView } from './picture.ts'
import { StatelyFeed } from './stately-feed.ts'

/** What `createBrowserReceiver` posts to its opener each time its page loads. */
const CONNECTED = '@statelyai.connected'

/** The library's own browser adapter posts to any origin and keeps only 200 events for a late receiver. */
export class StatelyWindow {
  #opened: { readonly target: Window; readonly origin: string } | undefined
  #feed: StatelyFeed | undefined

  constructor(picture: Picture) {
    addEventListener('message', ({ source, origin, data }: MessageEvent<{ type?: unknown } | null>) => {
      const opened = this.#opened
      if (source !== opened?.target || origin !== opened.origin || data?.type !== CONNECTED) return
      this.#feed = new StatelyFeed((event) => opened.target.postMessage(event, origin))
      for (const view of picture.sessions.values()) this.update(view, view.nodes.values())
    })
  }

  /** Returns false if the browser blocked the window. */
  open(url: string): boolean {
    if (this.#opened && !this.#opened.target.closed) this.#opened.target.close()
    const target = window.open(url)
    this.#feed = undefined
    this.#opened = target ? { target, origin: new URL(url).origin } : undefined
    return target !== null
  }

  update(view: SessionView, nodes: Iterable<NodeReport>): void {
    if (!this.#opened?.target.closed) this.#feed?.update(view, nodes)
  }
}
