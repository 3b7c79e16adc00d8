import { readdirSync } from 'node:fs'
import { Refusal } from './refusal.js'
import { WRITES } from './writes.js'

const routes = new Map()
for (const file of readdirSync(new URL('routes', import.meta.url)))
  routes.set(file.replace('.js', ''), (await import(`./routes/${file}`)).default)

export function createApp(db) {
  return {
    call(route, user, input, today) {
      try {
        if (!routes.has(route)) throw new Refusal(404, 'no such route')
        const body = routes.get(route)({ db, user, input, today })
        if (WRITES[route].length > 0) (db.audit ??= []).push({ route, user: user.id, date: today })
        return { status: 200, body }
      } catch (error) {
        return { status: error instanceof Refusal ? error.status : 500, body: { error: error.message } }
      }
    },
  }
}
