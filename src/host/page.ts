/** Gives the web UI's own page what belongs to no session: a tag of facts, and the plugin's script. */

import { readFileSync } from 'node:fs'
import type { ServerResponse } from 'node:http'
import { createRequire } from 'node:module'
import type { Context } from '@deepseek-ai/cordis'
import { PLUGIN } from '../protocol/contract.ts'

interface WebServer {
  tapIndex?(transform: (html: string) => string): () => void
  register(route: {
    kind: 'exact'
    path: string
    handler(request: unknown, response: ServerResponse): void
  }): () => void
}

/** The script as it was when DSH first loaded the plugin. It outlives a reload, as the plugin's own code does. */
let script: { readonly path: string; readonly text: string } | undefined

function withServer(ctx: Context, add: (server: WebServer) => (() => void) | undefined): void {
  ctx.inject(['webServer'], (scope) => {
    const remove = add(scope.get('webServer') as WebServer)
    if (remove) scope.effect(() => remove)
  })
}

/** Adds a `<meta>` tag with the plugin's name to each page served. It holds `facts` as JSON, for anyone to read. */
export function addPageFacts(ctx: Context, facts: () => object): void {
  const tag = (): string => `<meta name="${PLUGIN}" content="${encodeURIComponent(JSON.stringify(facts()))}">`
  withServer(ctx, (server) => server.tapIndex?.((html) => html.replace('</head>', (end) => tag() + end)))
}

/**
 * Serves the plugin's script from memory. DSH 0.1.0 would read it from disk for each page, and shows no page at all
 * once the plugin has been removed from there.
 */
export function keepPageScript(ctx: Context): void {
  withServer(ctx, (server) => {
    const path = script?.path ?? createRequire(import.meta.url).resolve(`${PLUGIN}/client`)
    const { text } = (script ??= { path, text: readFileSync(path, 'utf8') })
    const headers = { 'content-type': 'text/javascript; charset=utf-8', 'cache-control': 'no-cache' }
    return server.register({
      kind: 'exact',
      path: `/plugins/${PLUGIN}/client.js`,
      handler: (_request, response) => void response.writeHead(200, headers).end(text),
    })
  })
}

/** Whether the plugin on disk is gone, or no longer the one that runs. */
export function isReplaced(): boolean {
  try {
    return script !== undefined && readFileSync(script.path, 'utf8') !== script.text
  } catch {
    return true
  }
}
