import { byId } from '../db.js'
import { Refusal } from '../refusal.js'

export default function payFine({ db, user, input, today }) {
  const fine = byId(db.fines, input.fine)
  if (!fine) throw new Refusal(404, 'no such fine')
  if (user.role === 'member' && user.id !== fine.member) throw new Refusal(403, 'not yours')
  if (fine.paid || fine.waivedBy) return { error: 'already settled' }
  fine.paid = today
  return fine
}
