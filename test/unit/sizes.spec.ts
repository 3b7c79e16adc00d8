import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { takeOut } from '../../src/state/sizes.ts'
import { sum } from '../bench/context/ledger.ts'

/** Some messages are logged, and then some seqs are hidden, counted back from the latest. */
const round = fc.record({
  logged: fc.array(fc.nat(5000), { maxLength: 90, size: 'max' }),
  back: fc.array(fc.nat(150), { maxLength: 60, size: 'max' }),
})

describe('the sizes of the messages in view', () => {
  it('give back what each hidden message had, once, and keep only the others', async () => {
    const holds = fc.property(fc.array(round), (rounds) => {
      const inView = new Map<number, number>()
      let [sizes, latest] = [[], 0]
      for (const { logged, back } of rounds) {
        for (const tokens of logged) {
          inView.set((latest += 1), tokens)
          sizes.push([latest, tokens])
        }
        const seqs = back.map((count) => latest - count)
        expect(takeOut(sizes, seqs)).toBe(sum([...new Set(seqs)].map((seq) => inView.get(seq) ?? 0)))
        for (const seq of seqs) inView.delete(seq)
        sizes = JSON.parse(JSON.stringify(sizes))
        expect(sizes).toEqual([...inView])
      }
    })
    await fc.assert(holds, { seed: 1, numRuns: 50 })
  })
})
