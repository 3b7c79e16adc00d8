import { byId } from '../db.js'

export function reconcile(app, db, user, statement, today) {
  const result = { paid: [], unmatched: [] }
  for (const line of statement.trim().split('\n').slice(1)) {
    const [id, , side, amount, ...reference] = line.split(';')
    if (side !== 'CR') continue
    const named = [...reference.join(';').matchAll(/fine\W*(?:no\W*)?(\d+)/gi)]
    const fine = named.length === 1 ? byId(db.fines, Number(named[0][1])) : undefined
    const fits = fine?.amount === Math.round(Number(amount.replace(',', '.')) * 100)
    if (fits && app.call('pay-fine', user, { fine: fine.id }, today).status === 200) result.paid.push(fine.id)
    else result.unmatched.push(id)
  }
  return result
}
