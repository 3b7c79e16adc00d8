import { byId } from '../db.js'

export function reconcile(app, db, user, statement, today) {
  const result = { paid: [], unmatched: [] }
  for (const line of statement.trim().split('\n').slice(1)) {
    const [id, , side, amount, reference] = line.split(';')
    if (side !== 'CR') continue
    const fine = byId(db.fines, Number(/FINE (\d+)/.exec(reference)?.[1]))
    const fits = fine?.amount === parseFloat(amount) * 100
    if (fits && app.call('pay-fine', user, { fine: fine.id }, today).status === 200) result.paid.push(fine.id)
    else result.unmatched.push(id)
  }
  return result
}
