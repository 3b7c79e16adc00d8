// Writes the monthly newsletter as a whole mail, ready to be handed to the mail server.

const TEXT_WIDTH = 72
const WIRE_WIDTH = 76
const MONTHS = 'January February March April May June July August September October November December'.split(' ')

const hex = (byte) => `=${byte.toString(16).toUpperCase().padStart(2, '0')}`
const isAscii = (text) => /^[ -~]*$/.test(text)

/** Breaks a paragraph between words. A word that is longer than a line, such as a link, stays whole. */
function wrap(paragraph, indent = '') {
  const lines = []
  let line = ''
  for (const word of paragraph.split(/\s+/).filter(Boolean)) {
    if (line && indent.length + line.length + 1 + word.length > TEXT_WIDTH) {
      lines.push(line)
      line = word
    } else {
      line = line ? `${line} ${word}` : word
    }
  }
  return [...lines, line].map((text) => indent + text).join('\n')
}

/** Takes the Markdown out of a summary. Links become numbers, and their addresses are added to `links`. */
function plain(markdown, site, links) {
  return markdown
    .replace(/\[([^\]]+)\]\(([^)]+)\)/g, (_, text, target) => {
      const address = new URL(target, site.url).href
      if (!links.includes(address)) links.push(address)
      return `${text} [${links.indexOf(address) + 1}]`
    })
    .replace(/\*\*(.+?)\*\*/g, '$1')
    .replace(/\*(.+?)\*/g, '$1')
    .replace(/`([^`]+)`/g, '$1')
}

function monthName(month) {
  const [year, number] = month.split('-')
  return `${MONTHS[number - 1]} ${year}`
}

function bodyOf(site, issue, reader) {
  const links = []
  const parts = [reader.name ? `Hello ${reader.name},` : 'Hello,', wrap(plain(issue.intro, site, links))]
  for (const post of issue.posts) {
    const heading = `${post.title}\n${'-'.repeat(Math.min(post.title.length, TEXT_WIDTH))}`
    const address = `${site.url}/${post.slug}.html?utm_source=newsletter`
    parts.push(heading, wrap(plain(post.summary, site, links), '  '), `  ${address}`)
  }
  if (links.length > 0) parts.push(links.map((address, index) => `[${index + 1}] ${address}`).join('\n'))
  parts.push(`-- \nYou asked for this mail at ${site.url}. To stop it:\n${leaveAddress(site, reader)}`)
  return parts.join('\n\n')
}

function leaveAddress(site, reader) {
  return `${site.url}/leave?token=${encodeURIComponent(reader.token)}`
}

/** One line as quoted-printable. A line that is too long for the wire goes on after a final "=". */
function quotedLine(line) {
  const bytes = [...Buffer.from(line)]
  const pieces = bytes.map((byte, index) => {
    const endsInSpace = byte === 32 && index === bytes.length - 1
    return byte >= 32 && byte <= 126 && !endsInSpace ? String.fromCharCode(byte) : hex(byte)
  })
  const rows = ['']
  for (const piece of pieces) {
    if (rows.at(-1).length + piece.length > WIRE_WIDTH - 1) rows.push('')
    rows[rows.length - 1] += piece
  }
  return rows.join('=\r\n')
}

/** A header's text as encoded words, each short enough for a line of its own. */
function encodedWords(text) {
  const bytes = Buffer.from(text)
  const chunks = []
  for (let at = 0; at < bytes.length; at += 39) chunks.push(bytes.subarray(at, at + 39))
  return chunks.map((chunk) => `=?UTF-8?B?${chunk.toString('base64')}?=`).join('\r\n ')
}

function headerText(text) {
  const line = text.replace(/\s+/g, ' ').trim()
  return isAscii(line) ? line : encodedWords(line)
}

function mailbox({ name, address }) {
  if (!/^[^\s<>@]+@[^\s<>@]+$/.test(address)) throw new Error(`${address} is not a mail address`)
  if (!name) return address
  return `${isAscii(name) ? `"${name.replace(/["\\]/g, '\\$&')}"` : headerText(name)} <${address}>`
}

/**
 * The mail for one reader.
 * `site` is `{ title, url }`, and `reader` is `{ name, address, token }`, where the name may be missing.
 * `issue` is `{ month, intro, posts }`, with a month like "2025-03" and posts as `{ slug, title, summary }`.
 */
export function newsletterMail(site, issue, reader, now = new Date()) {
  if (issue.posts.length === 0) throw new Error(`There are no posts for ${monthName(issue.month)}`)
  const { hostname } = new URL(site.url)
  const more = issue.posts.length > 1 ? `, and ${issue.posts.length - 1} more` : ''
  const headers = {
    From: mailbox({ name: site.title, address: `news@${hostname}` }),
    To: mailbox(reader),
    Subject: headerText(`${monthName(issue.month)}: ${issue.posts[0].title}${more}`),
    Date: now.toUTCString().replace('GMT', '+0000'),
    'Message-ID': `<${issue.month}.${reader.token}@${hostname}>`,
    'List-Unsubscribe': `<${leaveAddress(site, reader)}>`,
    'MIME-Version': '1.0',
    'Content-Type': 'text/plain; charset=utf-8',
    'Content-Transfer-Encoding': 'quoted-printable',
  }
  const head = Object.entries(headers).map(([name, value]) => `${name}: ${value}`)
  const body = bodyOf(site, issue, reader).split('\n').map(quotedLine)
  return [...head, '', ...body, ''].join('\r\n')
}
