/** Reads the command line and the environment of `npm run eval`. */

import { parseArgs } from 'node:util'
import { VERSIONS, type Version } from '../dsh/index.ts'
import { JOB_NAMES } from './jobs.ts'
import type { Account } from './meter.ts'
import { ARMS } from './run.ts'

const OPTIONS = {
  arm: { type: 'string' },
  budget: { type: 'string', default: '2' },
  prices: { type: 'string', default: '0.003,0.15,0.6' },
  dsh: { type: 'string', default: '0.1.0' },
  yes: { type: 'boolean', default: false },
  help: { type: 'boolean', short: 'h', default: false },
} as const

export const USAGE = `Usage: npm run eval -- [job ...] [options]
  job                       ${JOB_NAMES.join(', ')} (default: all)
  --arm <arm>               only ${ARMS.join(' or ')}
  --budget <dollars>        stop when this is spent (default: ${OPTIONS.budget.default})
  --prices <hit,miss,out>   dollars for a million tokens (default: ${OPTIONS.prices.default}, DeepSeek Flash)
  --dsh <version>           ${Object.keys(VERSIONS).join(', ')} (default: ${OPTIONS.dsh.default})
  --yes                     start without asking
It needs DEEPSEEK_API_KEY, and DEEPSEEK_BASE_URL for an endpoint other than DeepSeek's.`

const isAmount = (amount: number): boolean => Number.isFinite(amount) && amount > 0

export function readOptions() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true })
  const arms = ARMS.filter((arm) => arm === (values.arm ?? arm))
  if (arms.length === 0) throw new Error(`--arm takes ${ARMS.join(' or ')}.`)
  const budget = Number(values.budget)
  if (!isAmount(budget)) throw new Error('--budget takes a number of dollars above zero.')
  const prices = values.prices.split(',').map(Number)
  if (prices.length !== 3 || !prices.every(isAmount))
    throw new Error('--prices takes three numbers above zero, with commas between.')
  const [hit, miss, output] = prices
  const version = Object.values<Version>(VERSIONS).find(({ name }) => name === values.dsh)
  if (!version) throw new Error(`--dsh takes one of ${Object.keys(VERSIONS).join(', ')}.`)
  const names = positionals.length > 0 ? [...new Set(positionals)] : JOB_NAMES
  return { ...values, names, arms, budget, prices: { hit, miss, output }, version }
}

/** From format 4 on, DSH speaks the Messages API, which DeepSeek serves at another address. */
export function readEndpoint({ format }: Version): Pick<Account, 'url' | 'key'> {
  const key = process.env.DEEPSEEK_API_KEY?.trim()
  if (!key) throw new Error('The evaluation needs DEEPSEEK_API_KEY.')
  const url = process.env.DEEPSEEK_BASE_URL?.trim() || `https://api.deepseek.com${format >= 4 ? '/anthropic' : ''}`
  const parsed = URL.parse(url)
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password)
    throw new Error('DEEPSEEK_BASE_URL must be an http or https address, with no name or password in it.')
  return { key, url: url.replace(/\/+$/, '') }
}
