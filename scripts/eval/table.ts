/** The results, as a table with a row for each run and a total for each arm. */

import { ARMS, type Run } from './run.ts'
import { added, costOf, type Usage } from './usage.ts'

const HEAD = [
  'Job',
  'Arm',
  'Result',
  'Tests',
  'Requests',
  'Folds',
  'Trims',
  'Cache hit',
  'Cache miss',
  'Output',
  'Cost',
]
const WORD_COLUMNS = 3

export const dollars = (amount: number): string => `$${amount.toFixed(3)}`

export const resultOf = ({ halt, failed }: Run): string => (halt ? 'stopped' : failed.length > 0 ? 'fail' : 'pass')

function figuresOf(runs: readonly Run[], prices: Usage): string[] {
  const sum = (of: (run: Run) => number): number => runs.reduce((total, run) => total + of(run), 0)
  const [passed, failed] = [sum((run) => run.passed.length), sum((run) => run.failed.length)]
  const usage = runs.map((run) => run.usage).reduce(added)
  const counts = [
    sum((run) => run.requests),
    sum((run) => run.folds),
    sum((run) => run.trims),
    usage.hit,
    usage.miss,
    usage.output,
  ]
  return [
    `${passed}/${passed + failed}`,
    ...counts.map((count) => count.toLocaleString('en-US')),
    dollars(costOf(usage, prices)),
  ]
}

/** The totals leave out a job that the end of the evaluation cut short, so that each arm's are over the same jobs. */
export function tableOf(runs: readonly Run[], arms: number, prices: Usage): string {
  const whole = Object.values(Object.groupBy(runs, ({ job }) => job))
    .filter((same) => same?.length === arms && !same.some(({ halt }) => halt?.all))
    .flatMap((same) => same ?? [])
  const totals = ARMS.flatMap((arm) => {
    const own = whole.filter((run) => run.arm === arm)
    const passes = own.filter((run) => resultOf(run) === 'pass').length
    return own.length > 0 ? [['All', arm, `${passes} of ${own.length}`, ...figuresOf(own, prices)]] : []
  })
  const rows = [HEAD, ...runs.map((run) => [run.job, run.arm, resultOf(run), ...figuresOf([run], prices)]), ...totals]
  const widths = HEAD.map((_, column) => Math.max(...rows.map((row) => row[column].length)))
  const padded = (cell: string, column: number): string =>
    cell[column < WORD_COLUMNS ? 'padEnd' : 'padStart'](widths[column])
  return rows.map((row) => row.map(padded).join('  ')).join('\n')
}
