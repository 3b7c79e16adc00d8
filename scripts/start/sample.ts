/** The sample job, and the replies of a model that does it with the plugin on. */

import { setTimeout } from 'node:timers/promises'
import { call, create, done, plan, recall, say, together, type Reply, type Turn } from '../dsh/script.ts'

export const SAMPLE_TASK =
  "Since Monday's release, customers report wrong charges and dates. Fix each cause, add tests, and write the changelog."

/** The sample runs shell commands. Where DSH has no sandbox for them, the person can say so. */
export const SAMPLE_ENV = { DSH_PERMISSION_MODE: process.env.DSH_PERMISSION_MODE }

const read = (file_path: string): Reply => call('read', { file_path })
const edit = (file_path: string, old_string: string, new_string: string): Reply =>
  call('edit', { file_path, old_string, new_string })
export const run = (command: string): Reply => call('bash', { command, description: 'Check the checkout' })

const auditOf = (part: string): string => `node audit.js ${part}`
const audit = (part: string): Reply => run(auditOf(part))
const fix = (title: string, part: string) => ({ title, check: auditOf(part) })

const TESTS = `import { equal } from 'node:assert/strict'
import { test } from 'node:test'
import { readCsv } from './src/csv.js'
import { arrival } from './src/delivery.js'
import { discount } from './src/discount.js'
import { money } from './src/receipt.js'
import { shipping } from './src/shipping.js'
import { tax } from './src/tax.js'

test('a discount is rounded', () => equal(discount(1095, 5), 55))
test('every book has a weight', () => equal(readCsv('data/catalogue.csv').every(({ grams }) => grams > 0), true))
test('500 g is in the lowest band', () => equal(shipping(500), 390))
test('an audio book pays 19% after its discount', () => equal(tax('audio', 1000, 10), 171))
test('a weekend is skipped', () => equal(arrival('2025-03-07'), '2025-03-12'))
test('an amount has two decimals', () => equal(money(1250), '€12.50'))
`

const CHANGES = `# Changes

## 2.0.1

Fixes what was wrong since 2.0.0 (9f3c2ab) went live on 3 March at 06:40 UTC.

- Discounts are rounded to the nearest cent.
- A title with a comma no longer hides the book's weight.
- A parcel of exactly 500 g pays the lowest band.
- Tax is charged after the discount, and at 19% on audio books.
- Saturday does not count as a working day.
- Receipts show two decimals.
`

/** The model takes the tax for fixed, and its check shows that it is not. */
export const TOO_EARLY = together(
  edit('src/tax.js', '(cents * rate)', '(due * rate)'),
  done('g1.2', 'src/tax.js now taxes the price after the discount.'),
)

/** Each move goes in one response with work, as the plugin's prompt asks. */
export const SAMPLE_REPLIES: readonly Reply[] = [
  together(read('README.md'), read('logs/2025-03-03.log')),
  run('node audit.js'),
  together(
    create(
      [
        fix('Fix discounts', 'discount'),
        fix('Fix tax', 'tax'),
        {
          title: 'Fix the confirmation',
          steps: [fix('Correct the day of arrival', 'arrival'), fix('Correct the amounts', 'receipt')],
        },
        fix('Fix shipping', 'shipping'),
        { title: 'Add a test for each fix', check: 'node --test' },
        { title: 'Write the changelog' },
      ],
      { title: 'Repair the checkout', check: 'node audit.js' },
    ),
    read('src/discount.js'),
  ),
  audit('discount'),
  edit('src/discount.js', 'Math.floor', 'Math.round'),
  together(
    done('g1.1', 'Discounts were rounded down. src/discount.js now rounds to the nearest cent.'),
    read('src/tax.js'),
  ),
  audit('tax'),
  TOO_EARLY,
  edit('src/tax.js', 'audiobook: 19', 'audio: 19'),
  together(
    done('g1.2', 'Tax ignored the discount, and audio books paid 7%. src/tax.js has both fixes.'),
    read('src/delivery.js'),
  ),
  audit('arrival'),
  edit('src/delivery.js', 'date.getUTCDay() !== 0', '![0, 6].includes(date.getUTCDay())'),
  together(done('g1.3.1', 'Saturday counted as a working day. src/delivery.js now skips it.'), read('src/receipt.js')),
  audit('receipt'),
  edit('src/receipt.js', 'cents / 100', '(cents / 100).toFixed(2)'),
  together(
    done('g1.3.2', 'Amounts lost their last zeros. src/receipt.js now gives two decimals.'),
    done('g1.3', 'Arrival skips Saturdays (src/delivery.js), and amounts have two decimals (src/receipt.js).'),
    audit('shipping'),
  ),
  together(plan('g1', [{ title: 'Find why some books weigh NaN' }], 'g1.4'), read('data/catalogue.csv')),
  read('src/csv.js'),
  edit('src/csv.js', "line.split(',')", 'line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/)'),
  together(
    done('g1.7', 'A comma in a quoted title shifted the weight. src/csv.js now heeds quotes.'),
    audit('shipping'),
  ),
  read('src/shipping.js'),
  edit('src/shipping.js', 'grams < 500', 'grams <= 500'),
  together(
    done('g1.4', 'A parcel of exactly 500 g paid the next band. src/shipping.js now uses <=.'),
    read('package.json'),
  ),
  call('write', { file_path: 'checkout.test.js', content: TESTS }),
  edit('package.json', '"type": "module"', '"type": "module",\n  "scripts": { "test": "node --test" }'),
  together(
    done('g1.5', 'checkout.test.js has a case for each fix, and npm test runs it.'),
    recall({ query: 'deploy' }),
    read('CHANGELOG.md'),
  ),
  together(
    edit('CHANGELOG.md', '# Changes\n', CHANGES),
    done('g1.6', 'CHANGELOG.md lists the fixes under 2.0.1.'),
    done('g1', 'Fixed discounts, weights, shipping, tax, arrival and receipts. See checkout.test.js and CHANGELOG.md.'),
  ),
  say("All 600 of last week's orders now agree with the ledger. Each fix has a test, and CHANGELOG.md lists them."),
]

/** The sample as a model's script, with a pause before each reply. */
export const sampleScript = ({ pauseMs = 0 } = {}): Turn[] =>
  SAMPLE_REPLIES.map((reply) => () => setTimeout(pauseMs, reply, { ref: false }))
