// Checks a built site for links that lead nowhere. Links to other sites are not followed.

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" }
const POINTERS = { a: 'href', link: 'href', img: 'src', script: 'src', video: 'src', source: 'src' }

// The host answers these itself, so no build has them.
const HOSTED = new Set(['leave', '.well-known/security.txt'])

const decoded = (text) => text.replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name])

/** Blanks comments and the insides of scripts, and keeps their line breaks so that line numbers stay right. */
function visible(html) {
  const blank = (text) => text.replace(/[^\n]/g, ' ')
  return html
    .replace(/<!--[^]*?-->/g, blank)
    .replace(/(<script\b[^>]*>)([^]*?)(?=<\/script>)/gi, (_, open, inside) => open + blank(inside))
}

function attributesOf(text) {
  const attributes = new Map()
  for (const [, name, double, single, bare] of text.matchAll(/([\w-]+)=(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/g)) {
    attributes.set(name.toLowerCase(), decoded(double ?? single ?? bare))
  }
  return attributes
}

function* tagsOf(html) {
  const text = visible(html)
  let line = 1
  let counted = 0
  for (const match of text.matchAll(/<([a-z][a-z0-9]*)\b((?:"[^"]*"|'[^']*'|[^"'>])*)>/gi)) {
    line += text.slice(counted, match.index).split('\n').length - 1
    counted = match.index
    yield { name: match[1].toLowerCase(), attributes: attributesOf(match[2]), line }
  }
}

/** What a page points to, and the ids that others may point to. */
function readPage(html) {
  const links = []
  const ids = new Set()
  for (const { name, attributes, line } of tagsOf(html)) {
    if (attributes.has('id')) ids.add(attributes.get('id'))
    const target = attributes.get(POINTERS[name])
    if (target !== undefined) links.push({ target, line })
    for (const copy of attributes.get('srcset')?.split(',') ?? []) {
      links.push({ target: copy.trim().split(/\s+/)[0], line })
    }
  }
  return { links, ids }
}

function pagesOf(files) {
  const pages = Object.entries(files).filter(([path]) => path.endsWith('.html'))
  return new Map(pages.map(([path, html]) => [path, readPage(html)]))
}

/** The file and the id that a link on the page `from` means, or null if it leaves the site. */
function destination(target, from, site) {
  const local = target.startsWith(site.url) ? target.slice(site.url.length) || '/' : target
  if (/^([a-z]+:|\/\/)/i.test(local)) return null
  const [path, id] = local.split('#')
  if (path === '') return { file: from, id }
  const file = path.replace(/^\//, '')
  return { file: file === '' || file.endsWith('/') ? `${file}index.html` : file, id }
}

function faultOf({ file, id }, files, pages) {
  if (HOSTED.has(file)) return null
  if (!Object.hasOwn(files, file)) return 'no such file'
  if (id && id !== 'top' && pages.has(file) && !pages.get(file).ids.has(id)) return 'no such heading'
  return null
}

/** Each link that leads nowhere, as `{ page, line, target, fault }`. `files` is `{ path: text }`, and `site` is `{ url }`. */
export function brokenLinks(files, site) {
  const pages = pagesOf(files)
  return [...pages].flatMap(([page, { links }]) =>
    links.flatMap(({ target, line }) => {
      const place = destination(target, page, site)
      const fault = place && faultOf(place, files, pages)
      return fault ? [{ page, line, target, fault }] : []
    }),
  )
}

/** The pages that nobody can reach by clicking, starting from the front page. */
export function unreachablePages(files, site) {
  const pages = pagesOf(files)
  const reached = new Set(['index.html', '404.html'])
  for (const page of reached) {
    for (const { target } of pages.get(page)?.links ?? []) {
      const place = destination(target, page, site)
      if (place) reached.add(place.file)
    }
  }
  return [...pages.keys()].filter((page) => !reached.has(page)).sort()
}

export function linkReport(files, site) {
  const lines = brokenLinks(files, site).map(({ page, line, target, fault }) => `${page}:${line} ${target} (${fault})`)
  for (const page of unreachablePages(files, site)) lines.push(`${page} (nothing links here)`)
  return lines.length > 0 ? lines.join('\n') : 'All links are fine.'
}
