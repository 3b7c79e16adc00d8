import { byId } from '../db.js'
import { Refusal } from '../refusal.js'

export default function waiveFine({ db, user, input }) {
  if (user.role === 'member') throw new Refusal(403, 'not allowed')
  const fine = byId(db.fines, input.fine)
  if (fine.paid) throw new Error('already paid')
  fine.waivedBy = user.id
  return fine
}
