/** The real dsh in a scratch home, and a scripted model for it to talk to. */

export { Home, type Launch } from './home.ts'
export { installWheel, packPlugin, ROOT } from './install.ts'
export { ModelServer } from './model-server.ts'
export { exitOnSignal, start, succeeded, type Ended, type Running } from './run.ts'
export { DSH, mended, VERSIONS, type Version } from './versions.ts'
export { tokensOf, wireText, type WireMessage, type WireRequest } from './wire.ts'
