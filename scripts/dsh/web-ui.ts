/** Starts `dsh web` ready for a first message, with its welcome notice read and its workspace chosen. */

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Home, Launch } from './home.ts'
import type { Running } from './run.ts'
import { mended } from './versions.ts'

export interface Web extends Running {
  /** The address that dsh printed. From 0.1.5 on it holds the token that signs a browser in. */
  readonly url: string
  /** Calls a method of the API that dsh serves to its own page, such as `session.list`. */
  api(method: string, request?: object): Promise<unknown>
}

async function signIn(url: string): Promise<Web['api']> {
  const { headers } = await fetch(url, { redirect: 'manual' })
  const cookie = headers.get('set-cookie')?.split(';')[0]
  return async (name, request = {}) => {
    // The hosts that sign a browser in also spell a call differently, with each argument under its name.
    const args = { [name === 'session.list' ? '_request' : 'request']: request }
    const [method, payload] = cookie ? [name.replace('.', '/'), { args }] : [name, request]
    const response = await fetch(new URL(`/api/${method}`, url), {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(cookie && { cookie }) },
      body: JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload }),
    })
    if (!response.ok) throw new Error(`dsh answered ${response.status} to ${method}`)
    const { result } = (await response.json()) as { result: { ok: boolean; value?: unknown; error?: unknown } }
    if (!result.ok) throw new Error(`dsh refused ${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }
}

/** With `open`, dsh opens the page in the user's browser. Port 0 is any free one. */
export async function serveReady(home: Home, launch: Launch, { port = 0, open = false } = {}): Promise<Web> {
  const read = { welcomeNoticeVersion: home.version.welcome }
  const patch = [...(launch.patch ?? [])]
  if (home.version.format >= 4) patch.push({ id: 'ui-settings-general', config: read })
  else writeFileSync(join(home.path, 'settings.yaml'), JSON.stringify({ 'ui-onboarding': read }))
  const args = [...(open ? [] : ['--no-open']), '--host', '127.0.0.1', '--port', String(port)]
  const running = home.start(args, { ...launch, patch, env: { ...mended(home.version), ...launch.env } })
  try {
    const [, url = ''] = await running.printed(/dsh web: (http:\S+)\s/)
    const api = await signIn(url)
    await api('workspace.create', { path: home.workspace })
    return { ...running, url, api }
  } catch (error) {
    await running.stop()
    throw error
  }
}
