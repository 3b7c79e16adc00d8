export * from './app.js'
export * from './db.js'
export * from './writes.js'
