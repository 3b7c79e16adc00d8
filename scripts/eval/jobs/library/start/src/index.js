export * from './app.js'
export * from './db.js'
