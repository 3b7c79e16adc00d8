/** The sample job: a bookshop's checkout with three bugs, and the replies of a model that fixes them. */

import { cpSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { isOwnTool } from '../../src/protocol/contract.ts'
import { call, create, done, plan, say, type Reply, type Turn } from '../dsh/script.ts'

export const SAMPLE_TASK = 'The audit shows wrong checkout totals. Find each cause, fix it, and write the changelog.'

const ORDERS = 400

/** For each audit file, an order's own columns, what the code charges, and what the README says is right. */
const AUDITS: Record<string, (cents: number, percent: number, grams: number) => [string, number, number]> = {
  discounts: (cents, percent) => {
    const exact = (cents * percent) / 100
    return [`books=${cents} percent=${percent}`, Math.floor(exact), Math.round(exact)]
  },
  shipping: (_cents, _percent, grams) => {
    const band = (weight: number): number => (weight <= 500 ? 390 : weight <= 2000 ? 590 : 990)
    return [`parcel=1 grams=${grams}`, band(grams + 1), band(grams)]
  },
  tax: (cents, percent) => {
    const off = Math.round((cents * percent) / 100)
    return [`books=${cents} discount=${off}`, Math.round(cents * 0.07), Math.round((cents - off) * 0.07)]
  },
}

/** Puts the sample project into a folder. */
export function copySample(folder: string): void {
  cpSync(join(import.meta.dirname, 'bookshop'), folder, { recursive: true })
  mkdirSync(join(folder, 'audit'), { recursive: true })
  for (const [name, audit] of Object.entries(AUDITS)) {
    const rows = Array.from({ length: ORDERS }, (_, n) => {
      const [columns, charged, expected] = audit(899 + ((n * 7919) % 9000), (n % 4) * 5, 100 + ((n * 7) % 60) * 50)
      const verdict = charged === expected ? 'ok' : 'MISMATCH'
      return `order=${10_001 + n} ${columns} charged=${charged} expected=${expected} ${verdict}\n`
    })
    writeFileSync(join(folder, 'audit', `${name}.log`), rows.join(''))
  }
}

const read = (file_path: string): Reply => call('read', { file_path })
const edit = (file_path: string, old_string: string, new_string: string): Reply =>
  call('edit', { file_path, old_string, new_string })

const task = (title: string, ...steps: string[]) => ({ title, steps: steps.map((step) => ({ title: step })) })

const CHANGES = `# Changes

## 1.0.1

- Discounts are rounded to the nearest cent.
- A parcel of exactly 500 g or 2,000 g pays the lower band.
- Tax is charged after the discount.
`

/** The model tries to start the next task while the first still waits for its result. */
const TOO_EARLY = read('audit/shipping.log')

/** The model's replies with the plugin on. */
export const SAMPLE_REPLIES: readonly Reply[] = [
  read('README.md'),
  create(
    [
      task('Fix discounts', 'Find the pattern in the audit', 'Correct the rounding'),
      task('Fix shipping', 'Find the pattern in the audit', 'Correct the weight bands'),
      task('Fix tax'),
      task('Write the changelog'),
    ],
    { title: 'Fix the wrong checkout totals' },
  ),
  read('audit/discounts.log'),
  done('g1.1.1', 'Every wrong discount is one cent too small: it is rounded down, not to the nearest cent.'),
  read('src/discount.js'),
  edit('src/discount.js', 'Math.floor', 'Math.round'),
  done('g1.1.2', 'discount() now uses Math.round.'),
  TOO_EARLY,
  done('g1.1', 'Discounts were rounded down. discount() in src/discount.js now rounds to the nearest cent.'),
  read('audit/shipping.log'),
  done('g1.2.1', 'Only parcels of exactly 500 g or 2,000 g are wrong: they pay the next band.'),
  read('src/shipping.js'),
  edit('src/shipping.js', 'grams < band.grams', 'grams <= band.grams'),
  done('g1.2.2', 'shipping() now includes the upper limit of a band.'),
  plan('g1.2', [{ title: 'Look at the caller' }]),
  read('src/total.js'),
  done('g1.2.3', 'total() passes the weight on unchanged.'),
  done('g1.2', 'Parcels of exactly 500 g or 2,000 g paid the next band. src/shipping.js now compares with <=.'),
  read('audit/tax.log'),
  edit('src/total.js', 'cents * TAX', 'books * TAX'),
  done('g1.3', 'Tax was charged before the discount. src/total.js now taxes the discounted price.'),
  read('CHANGELOG.md'),
  edit('CHANGELOG.md', '# Changes\n', CHANGES),
  done('g1.4', 'CHANGELOG.md lists the three fixes under 1.0.1.'),
  done('g1', 'Fixed discount rounding, the limits of the weight bands, and tax on discounts. See CHANGELOG.md.'),
  say('I fixed three bugs: discount rounding, the limits of the weight bands, and tax on discounts.'),
]

/** The same work by a model that has no task tree: no plan, no results, and nothing refused. */
export const PLAIN_REPLIES: readonly Reply[] = SAMPLE_REPLIES.filter(
  (reply) => reply !== TOO_EARLY && !reply.calls?.some(({ name }) => isOwnTool(name)),
)

/** The sample as a model's script, with a pause before each reply. */
export const sampleScript = ({ pauseMs = 0 } = {}): Turn[] =>
  SAMPLE_REPLIES.map((reply) => () => setTimeout(pauseMs, reply, { ref: false }))
