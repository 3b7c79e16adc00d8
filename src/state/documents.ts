/** Finds the files that a text names, and tells guides and specifications from code. */

import { basename } from 'node:path'

/** A name with an extension, without its folders. Whole words are matched first, which keeps the search linear. */
const FILE_NAME = /[\p{L}\p{N}_.-]+/gu
const EXTENSION = /\.[a-z]\w*$/
const PROSE = /\.(md|mdx|markdown|txt|rst|adoc|org)$/
const SPECIFICATION = /(^|[._-])(spec|openapi|swagger|guide|style|conventions|rules)([._-].*)?\.(json|ya?ml|toml|html)$/
/** README, CONTRIBUTING and their like are named without an extension. */
const SHOUTED = /\b[A-Z][A-Z_-]{3,40}\b/g
/** More than a person names on purpose. */
const MAX_NAMED = 50

/** The names of files in a text, in lower case. */
export function filesNamedIn(text: string): string[] {
  const words = (text.match(FILE_NAME) ?? []).filter((word) => word.includes('.'))
  return words.flatMap((word) => /^.*\.[a-z]\w*/.exec(word.toLowerCase()) ?? [])
}

export const isProse = (path: string): boolean => PROSE.test(path.toLowerCase())

/** The names in a person's message that may stand for a guide or specification. */
export function documentsNamedIn(text: string): string[] {
  const files = filesNamedIn(text).filter((name) => isProse(name) || SPECIFICATION.test(name))
  const shouted = text.match(SHOUTED)?.map((word) => word.toLowerCase()) ?? []
  return [...new Set([...files, ...shouted])].slice(0, MAX_NAMED)
}

/** Whether such a name means this file. Scripts without spaces run a name into the words before it. */
export function isNamedBy(path: string, name: string): boolean {
  const file = basename(path).toLowerCase()
  if (!EXTENSION.test(name)) return file.replace(PROSE, '') === name
  return name.endsWith(file) && !/[\w.-]/.test(name.charAt(name.length - file.length - 1))
}
