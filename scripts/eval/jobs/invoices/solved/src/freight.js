// What the carrier charges for our parcels, and the labels for them. See docs/carrier.md.

import { round } from './money.js'
import { sum } from './totals.js'

const BANDS = [2, 5, 10, 20]
const ZONES = [
  { countries: ['DE'], prices: [490, 640, 910, 1430], beyond: 85 },
  { countries: ['DK', 'NL'], prices: [950, 1220, 1680, 2460], beyond: 140 },
  { countries: ['AT', 'BE', 'FR', 'PL'], prices: [1290, 1650, 2240, 3190], beyond: 190 },
]
const POSTCODES = {
  AT: /^\d{4}$/,
  BE: /^\d{4}$/,
  DE: /^\d{5}$/,
  DK: /^\d{4}$/,
  FR: /^\d{5}$/,
  NL: /^\d{4}[A-Z]{2}$/,
  PL: /^\d\d-\d{3}$/,
}
const ISLANDS = new Set(['DE-25980', 'DE-25992', 'DE-27498', 'DE-25938', 'DE-25946', 'DE-26548', 'DK-6720'])
const SURCHARGES = { bulky: 1200, island: 950 }
const FUEL_PERCENT = 8
const BULKY_OVER = 120
const LIMITS = { grams: 40_000, side: 240 }

function addressOf(to) {
  const [, country, rest] = /^([A-Z]{2})-(.+)$/.exec(to.trim().toUpperCase()) ?? []
  const zone = ZONES.find(({ countries }) => countries.includes(country))
  if (!zone) throw new Error(`The carrier does not go to ${to}`)
  const postcode = rest.replaceAll(' ', '')
  if (!POSTCODES[country].test(postcode)) throw new Error(`Not a postcode: ${to}`)
  return { zone, code: `${country}-${postcode}` }
}

function check({ size, grams }) {
  if (size.length !== 3 || !size.every((side) => side > 0)) throw new Error('A parcel has three sides')
  if (!(grams > 0)) throw new Error('A parcel must be weighed')
  if (grams > LIMITS.grams) throw new Error('Too heavy for the carrier')
  if (size.some((side) => side > LIMITS.side)) throw new Error('Too long for the carrier')
}

function chargedKilos({ size, grams }) {
  const volume = size.reduce((product, side) => product * side, 1)
  return Math.ceil(Math.max(grams / 1000, volume / 5000))
}

function priceByWeight({ prices, beyond }, kilos) {
  const band = BANDS.findIndex((limit) => kilos <= limit)
  if (band !== -1) return prices[band]
  return prices.at(-1) + (kilos - BANDS.at(-1)) * beyond
}

function surchargesOf({ size }, code) {
  const names = []
  if (Math.max(...size) > BULKY_OVER) names.push('bulky')
  if (ISLANDS.has(code)) names.push('island')
  return names.map((name) => ({ name, amount: SURCHARGES[name] }))
}

// The items that the carrier's bill should show for a parcel.
export function freightItems(parcel) {
  check(parcel)
  const { zone, code } = addressOf(parcel.to)
  const kilos = chargedKilos(parcel)
  const items = [{ name: `${kilos} kg`, amount: priceByWeight(zone, kilos) }, ...surchargesOf(parcel, code)]
  const fuel = round((items[0].amount * FUEL_PERCENT) / 100)
  return [...items, { name: 'fuel', amount: fuel }]
}

export const freight = (parcel) => sum(freightItems(parcel).map(({ amount }) => amount))

// The carrier's check digit: the digits count three times and once by turns, from the left.
function checkDigit(digits) {
  const total = sum(digits.split('').map((digit, index) => Number(digit) * (index % 2 === 0 ? 3 : 1)))
  return (10 - (total % 10)) % 10
}

export function trackingNumber(serial) {
  if (!Number.isInteger(serial) || serial < 1 || serial > 999_999) throw new Error(`Bad serial: ${serial}`)
  const digits = `4417${String(serial).padStart(6, '0')}`
  return `${digits}${checkDigit(digits)}`
}

export function parcelLabel(parcel, name, serial) {
  check(parcel)
  const { code } = addressOf(parcel.to)
  const marks = surchargesOf(parcel, code).map((surcharge) => surcharge.name.toUpperCase())
  if (parcel.grams > 20_000) marks.push('HEAVY')
  return [
    name,
    code,
    `${parcel.size.join(' x ')} cm, ${(parcel.grams / 1000).toFixed(1)} kg`,
    ...(marks.length > 0 ? [marks.join(' ')] : []),
    trackingNumber(serial),
  ].join('\n')
}

// The list that the driver signs, by destination.
export function manifest(parcels) {
  const rows = parcels.map((parcel) => ({ to: addressOf(parcel.to).code, grams: parcel.grams, cost: freight(parcel) }))
  return {
    rows: rows.toSorted((a, b) => a.to.localeCompare(b.to)),
    grams: sum(rows.map(({ grams }) => grams)),
    cost: sum(rows.map(({ cost }) => cost)),
  }
}
