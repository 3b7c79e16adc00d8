/** Serves the page and its stream on loopback, to those who have the token. */

import { createHash, randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { createRequire } from 'node:module'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { PLUGIN } from '../../protocol/contract.ts'
import { HTTP_REFUSALS } from '../../text/inspector.ts'
import type { Audience } from './audience.ts'

const LOOPBACK = '127.0.0.1'

const FILES = new Map([
  ['', { name: 'index.html', type: 'text/html' }],
  ['main.js', { name: 'main.js', type: 'text/javascript' }],
  ['style.css', { name: 'style.css', type: 'text/css' }],
])

const HEADERS = new Map([
  ['cache-control', 'no-store'],
  [
    'content-security-policy',
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src data:; " +
      "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  ],
  ['cross-origin-resource-policy', 'same-origin'],
  // The token is in the page's address, and the page opens another site.
  ['referrer-policy', 'no-referrer'],
  ['x-content-type-options', 'nosniff'],
])

const digest = (text: string): Buffer => createHash('sha256').update(text).digest()

/** A foreign Host is a name that was pointed at loopback; a foreign Origin is another site's script. */
function isLocal({ headers: { host, origin }, socket: { localPort } }: IncomingMessage): boolean {
  const ownHost = host === `${LOOPBACK}:${localPort}` || host === `localhost:${localPort}`
  return ownHost && (origin === undefined || origin === `http://${host}`)
}

const readBuilt = (name: string): Promise<Buffer> =>
  readFile(join(createRequire(import.meta.url).resolve(`${PLUGIN}/package.json`), '../lib/viewer', name))

function refuse(response: ServerResponse, status: keyof typeof HTTP_REFUSALS): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(HTTP_REFUSALS[status])
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  token: string,
  audience: Audience,
): Promise<void> {
  response.setHeaders(HEADERS)
  const [, given = '', path] = /^\/([^/?]*)(?:\/([^?]*))?/.exec(request.url ?? '') ?? []
  if (!isLocal(request) || !timingSafeEqual(digest(given), digest(token))) return refuse(response, 403)
  if (request.method !== 'GET') return refuse(response.setHeader('allow', 'GET'), 405)
  if (path === undefined) return void response.writeHead(307, { location: `/${token}/` }).end()
  if (path === 'events') {
    if (audience.isFull) return refuse(response, 503)
    return audience.admit(response.setHeader('content-type', 'text/event-stream'))
  }
  const file = FILES.get(path)
  if (!file) return refuse(response, 404)
  const content = await readBuilt(file.name)
  response.writeHead(200, { 'content-type': `${file.type}; charset=utf-8` }).end(content)
}

export interface Server {
  /** The page's address, with the token. */
  readonly address: string
  close(): void
}

/** Listens on a free port. Neither the server nor a connection to it keeps the process alive. */
export async function serve(audience: Audience): Promise<Server> {
  const token = randomBytes(16).toString('hex')
  const server = createServer((request, response) => {
    answer(request, response, token, audience).catch(() =>
      response.headersSent ? response.destroy() : refuse(response, 500),
    )
  })
  server.on('connection', (socket) => socket.unref())
  await once(server.listen(0, LOOPBACK), 'listening')
  // A connection that cannot be accepted is that page's loss, and must not end the process.
  server.unref().on('error', () => {})
  return {
    address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/`,
    close: () => server.close().closeAllConnections(),
  }
}
