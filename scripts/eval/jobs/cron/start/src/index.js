export * from './parse.js'
export * from './runner.js'
export * from './schedule.js'
