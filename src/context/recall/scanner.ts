/** Finds the first match of several patterns in a text, in far less time than a pass for each would take. */

/** Patterns that share a pass. Each subset of them is compiled when it is first needed, so they must be few. */
const GROUP = 6

export class Scanner {
  readonly #sources: readonly string[]
  /** By the bits of the patterns that they look for. */
  readonly #unions = new Map<number, RegExp>()
  readonly #anchored: readonly RegExp[]

  /** Takes at most 30 patterns. Letter case is ignored. */
  constructor(sources: readonly string[]) {
    this.#sources = sources
    this.#anchored = sources.map((source) => new RegExp(source, 'iy'))
  }

  matchesAt(pattern: number, text: string, index: number): boolean {
    const anchored = this.#anchored[pattern]
    if (anchored) anchored.lastIndex = index
    return anchored?.test(text) ?? false
  }

  /** Calls `found` with the first match of each pattern that is `wanted`, if it has one. */
  scan(text: string, wanted: (pattern: number) => boolean, found: (pattern: number, index: number) => void): void {
    for (let first = 0; first < this.#sources.length; first += GROUP) {
      const end = Math.min(first + GROUP, this.#sources.length)
      let missing = 0
      for (let pattern = first; pattern < end; pattern += 1) if (wanted(pattern)) missing |= 1 << pattern
      for (let index = 0; missing !== 0; index += 1) {
        index = this.#next(missing, text, index)
        if (index < 0) break
        for (let pattern = first; pattern < end; pattern += 1) {
          if (!(missing & (1 << pattern)) || !this.matchesAt(pattern, text, index)) continue
          missing ^= 1 << pattern
          found(pattern, index)
        }
      }
    }
  }

  #next(bits: number, text: string, from: number): number {
    let union = this.#unions.get(bits)
    if (!union) {
      union = new RegExp(this.#sources.filter((_, pattern) => bits & (1 << pattern)).join('|'), 'gi')
      this.#unions.set(bits, union)
    }
    union.lastIndex = from
    return union.exec(text)?.index ?? -1
  }
}
