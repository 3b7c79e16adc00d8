// Answers requests for a built site as the host would, so that I can look at it before I deploy.

import { createHash } from 'node:crypto'
import { extname } from 'node:path'

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.ics': 'text/calendar; charset=utf-8',
  '.xml': 'application/rss+xml; charset=utf-8',
  '.json': 'application/json',
  '.jpg': 'image/jpeg',
  '.png': 'image/png',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.svg': 'image/svg+xml',
  '.mp4': 'video/mp4',
  '.woff2': 'font/woff2',
}

const DAY = 24 * 60 * 60

function cacheRule(path) {
  if (/\.[0-9a-f]{8}\.\w+$/.test(path)) return `public, max-age=${365 * DAY}, immutable`
  if (/^(image|video|font)\//.test(TYPES[extname(path)] ?? '')) return `public, max-age=${7 * DAY}`
  return 'no-cache'
}

function answer(status, headers, content = '') {
  const body = Buffer.from(content)
  return { status, headers: { ...headers, 'content-length': String(body.length) }, body }
}

const refusal = (status, text, headers = {}) => answer(status, { 'content-type': TYPES['.txt'], ...headers }, text)

/** The path that an address asks for, without its first slash, or null if it cannot be read. */
function pathOf(url) {
  try {
    return decodeURIComponent(new URL(url, 'http://localhost').pathname).slice(1)
  } catch {
    return null
  }
}

/** Finds the file for a path, or the address that the host would send the browser on to. */
function locate(files, path) {
  const has = (name) => Object.hasOwn(files, name)
  if (path === '' || path.endsWith('/')) {
    if (has(`${path}index.html`)) return { file: `${path}index.html` }
    if (has(`${path.slice(0, -1)}.html`)) return { moved: `/${path.slice(0, -1)}.html` }
    return {}
  }
  if (has(path)) return { file: path }
  if (has(`${path}.html`)) return { moved: `/${path}.html` }
  if (has(`${path}/index.html`)) return { moved: `/${path}/` }
  return {}
}

function isCached(etag, headers) {
  const known = (headers['if-none-match'] ?? '').split(',').map((tag) => tag.trim().replace(/^W\//, ''))
  return known.includes(etag) || known.includes('*')
}

function rangeOf(header, size) {
  const [, from, to] = /^bytes=(\d*)-(\d*)$/.exec(header ?? '') ?? []
  if (!from) return to ? [Math.max(0, size - to), size - 1] : null
  if (to && Number(to) < Number(from)) return null
  return [Number(from), Math.min(to || Infinity, size - 1)]
}

function fileAnswer(path, content, headers) {
  const bytes = Buffer.from(content)
  const about = {
    etag: `"${createHash('sha256').update(bytes).digest('hex').slice(0, 16)}"`,
    'cache-control': cacheRule(path),
  }
  if (isCached(about.etag, headers)) return { status: 304, headers: about, body: Buffer.alloc(0) }
  const typed = { ...about, 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' }
  const whole = { ...typed, 'accept-ranges': 'bytes' }
  const range = (headers['if-range'] ?? about.etag) === about.etag && rangeOf(headers.range, bytes.length)
  if (!range) return answer(200, whole, bytes)
  const [from, to] = range
  if (from > to) return answer(416, { 'content-range': `bytes */${bytes.length}` })
  return answer(206, { ...whole, 'content-range': `bytes ${from}-${to}/${bytes.length}` }, bytes.subarray(from, to + 1))
}

function fullAnswer(files, { method, url, headers }) {
  if (method !== 'GET' && method !== 'HEAD') return refusal(405, 'Only GET and HEAD', { allow: 'GET, HEAD' })
  const path = pathOf(url)
  if (path === null) return refusal(400, 'That address cannot be read')
  const { file, moved } = locate(files, path)
  if (file) return fileAnswer(file, files[file], headers)
  if (moved) return refusal(301, `Moved to ${moved}`, { location: encodeURI(moved) })
  if (files['404.html']) return answer(404, { 'content-type': TYPES['.html'] }, files['404.html'])
  return refusal(404, `There is no /${path}`)
}

/**
 * The answer to one request, as `{ status, headers, body }`. The body is a Buffer.
 * `files` is `{ path: text or bytes }`. The names of headers are in lower case, both ways.
 */
export function previewAnswer(files, { method = 'GET', url, headers = {} }) {
  const full = fullAnswer(files, { method, url, headers })
  return method === 'HEAD' ? { ...full, body: Buffer.alloc(0) } : full
}

/** A listener for `http.createServer`. It builds anew for each request, and shows a failed build as the page. */
export function previewListener(build) {
  return (request, response) => {
    let result
    try {
      result = previewAnswer(build(), request)
    } catch (error) {
      result = refusal(500, `The build failed: ${error.message}`)
    }
    response.writeHead(result.status, result.headers).end(result.body)
  }
}
