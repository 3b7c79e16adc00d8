import { readdirSync } from 'node:fs'
import { Refusal } from './refusal.js'

const routes = new Map()
for (const file of readdirSync(new URL('routes', import.meta.url)))
  routes.set(file.replace('.js', ''), (await import(`./routes/${file}`)).default)

export function createApp(db) {
  return {
    call(route, user, input, today) {
      try {
        if (!routes.has(route)) throw new Refusal(404, 'no such route')
        return { status: 200, body: routes.get(route)({ db, user, input, today }) }
      } catch (error) {
        return { status: error instanceof Refusal ? error.status : 500, body: { error: error.message } }
      }
    },
  }
}
