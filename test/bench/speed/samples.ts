/** Timings by name, and their medians. */

export class Samples {
  readonly #values = new Map<string, number[]>()

  add(name: string, value: number | undefined): void {
    if (value === undefined) throw new Error(`Nothing was timed for "${name}".`)
    this.#values.set(name, [...(this.#values.get(name) ?? []), value])
  }

  medians(): Record<string, number> {
    const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]
    return Object.fromEntries([...this.#values].map(([name, values]) => [name, median(values)]))
  }
}
