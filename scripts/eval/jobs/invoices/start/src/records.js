import { parseMoney } from './money.js'

const PRODUCTS = {
  OAK: { name: 'Oak shelf, 80 cm', price: '42.50', rate: 19 },
  PEG: { name: 'Beech peg', price: '0.35', rate: 19 },
  OIL: { name: 'Linseed oil, 250 ml', price: '6.45', rate: 19 },
  DESK: { name: 'Writing desk', price: '1180.00', rate: 19 },
  BOOK: { name: 'Joints by hand', price: '12.95', rate: 7 },
  LOGS: { name: 'Firewood, sack', price: '8.15', rate: 7 },
}

// terms: days until an invoice is due
const CUSTOMERS = {
  ash: { name: 'Ash Interiors, Ltd', city: 'Kiel', terms: 14 },
  inn: { name: 'The "Anchor" Inn', city: 'Husum', terms: 30 },
  hout: { name: 'Hout; Steen', city: 'Groningen', terms: 30, reverseCharge: true },
}

export function product(sku) {
  if (!Object.hasOwn(PRODUCTS, sku)) throw new Error(`Unknown product: ${sku}`)
  return { sku, ...PRODUCTS[sku], price: parseMoney(PRODUCTS[sku].price) }
}

export function customer(id) {
  if (!Object.hasOwn(CUSTOMERS, id)) throw new Error(`Unknown customer: ${id}`)
  return { id, ...CUSTOMERS[id] }
}
