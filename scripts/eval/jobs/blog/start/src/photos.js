// Reads the size of a photo from its first bytes, so that a page does not jump about while its photos load.

const WIDTHS = [480, 960, 1440, 1920]
const COLUMN = 720

const ascii = (bytes, from, to) => String.fromCharCode(...bytes.subarray(from, to))
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)

function pngSize(bytes) {
  if (ascii(bytes, 12, 16) !== 'IHDR') throw new Error('the PNG has no header')
  const view = viewOf(bytes)
  return { width: view.getUint32(16), height: view.getUint32(20) }
}

function gifSize(bytes) {
  const view = viewOf(bytes)
  return { width: view.getUint16(6, true), height: view.getUint16(8, true) }
}

function webpSize(bytes) {
  const view = viewOf(bytes)
  const kind = ascii(bytes, 12, 16)
  if (kind === 'VP8 ') return { width: view.getUint16(26, true) & 0x3fff, height: view.getUint16(28, true) & 0x3fff }
  if (kind === 'VP8L') {
    const bits = view.getUint32(21, true)
    return { width: (bits & 0x3fff) + 1, height: ((bits >> 14) & 0x3fff) + 1 }
  }
  if (kind === 'VP8X') {
    const threeBytes = (at) => bytes[at] + (bytes[at + 1] << 8) + (bytes[at + 2] << 16)
    return { width: threeBytes(24) + 1, height: threeBytes(27) + 1 }
  }
  throw new Error(`the WebP starts with an unknown chunk, ${kind}`)
}

/** The segments of a JPEG up to its pixels, each as `{ marker, body }`. */
function* segmentsOf(bytes) {
  const view = viewOf(bytes)
  let at = 2
  while (at + 4 <= bytes.length) {
    if (bytes[at] !== 0xff) throw new Error(`the JPEG is damaged at byte ${at}`)
    const marker = bytes[at + 1]
    if (marker === 0xff) {
      at += 1
      continue
    }
    if (marker === 0xda || marker === 0xd9) return
    const length = view.getUint16(at + 2)
    yield { marker, body: bytes.subarray(at + 4, at + 2 + length) }
    at += 2 + length
  }
}

/** The numbers in the first directory of an Exif segment, by tag. Texts and fractions are skipped. */
function exifNumbers(body) {
  const numbers = new Map()
  if (ascii(body, 0, 4) !== 'Exif') return numbers
  const tiff = body.subarray(6)
  const view = viewOf(tiff)
  const little = ascii(tiff, 0, 2) === 'II'
  const directory = view.getUint32(4, little)
  const count = view.getUint16(directory, little)
  for (let entry = 0; entry < count; entry++) {
    const at = directory + 2 + entry * 12
    const tag = view.getUint16(at, little)
    const type = view.getUint16(at + 2, little)
    if (type === 3) numbers.set(tag, view.getUint16(at + 8, little))
    if (type === 4) numbers.set(tag, view.getUint32(at + 8, little))
  }
  return numbers
}

function jpegSize(bytes) {
  for (const { marker, body } of segmentsOf(bytes)) {
    if (marker !== 0xc0) continue
    const view = viewOf(body)
    return { width: view.getUint16(3), height: view.getUint16(1) }
  }
  throw new Error('the JPEG has no frame')
}

function formatOf(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xd8) return 'jpeg'
  if (ascii(bytes, 1, 4) === 'PNG') return 'png'
  if (ascii(bytes, 0, 4) === 'GIF8') return 'gif'
  if (ascii(bytes, 0, 4) === 'RIFF' && ascii(bytes, 8, 12) === 'WEBP') return 'webp'
  throw new Error('this is not a JPEG, PNG, GIF or WebP')
}

/** `{ width, height }` in pixels, as a browser shows the photo. */
export function photoSize(bytes) {
  return { jpeg: jpegSize, png: pngSize, gif: gifSize, webp: webpSize }[formatOf(bytes)](bytes)
}

/** Whether a photo says where it was taken, which for most of them is my kitchen. */
export function photoHasLocation(bytes) {
  if (formatOf(bytes) !== 'jpeg') return false
  return [...segmentsOf(bytes)].some(({ marker, body }) => marker === 0xe1 && exifNumbers(body).has(0x8825))
}

/** The smaller copies that the host makes on request. A photo is never made larger. */
export function photoCopies(path, { width, height }) {
  return WIDTHS.filter((copy) => copy < width).map((copy) => ({
    path: `${path}?w=${copy}`,
    width: copy,
    height: Math.round((height * copy) / width),
  }))
}

/** The tag for a photo in a post. The first of a post loads at once, and the others when they come into view. */
export function photoTag(path, bytes, { alt = '', first = false } = {}) {
  if (photoHasLocation(bytes)) throw new Error(`${path} still has its location in it`)
  const size = photoSize(bytes)
  const copies = [...photoCopies(path, size), { path, ...size }]
  const attributes = {
    src: path,
    alt,
    ...size,
    srcset: copies.map((copy) => `${copy.path} ${copy.width}w`).join(', '),
    sizes: `(max-width: ${COLUMN}px) 100vw, ${COLUMN}px`,
    loading: first ? 'eager' : 'lazy',
  }
  const quoted = (value) => String(value).replaceAll('&', '&amp;').replaceAll('"', '&quot;')
  const pairs = Object.entries(attributes).map(([name, value]) => `${name}="${quoted(value)}"`)
  return `<img ${pairs.join(' ')}>`
}
