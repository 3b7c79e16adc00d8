import { ADMIN, allow, get, refuseIf } from '../rules.js'

export default function waiveFine({ db, user, input }) {
  allow(user, ADMIN)
  const fine = get(db.fines, input.fine)
  refuseIf(fine.paid, 'already paid')
  return Object.assign(fine, { waivedBy: user.id })
}
