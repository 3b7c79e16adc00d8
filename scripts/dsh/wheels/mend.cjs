// Loaded ahead of a wheel's dsh, this mends two faults of its packing. Either way, the code that runs is the wheel's own.

const { registerHooks } = require('node:module')
const { fileURLToPath } = require('node:url')
const threads = require('node:worker_threads')

// The model's own commands must not load this file. Their sandbox cannot see it if the clone is under /tmp.
delete process.env.NODE_OPTIONS

const PACKED = 'file:///snapshot/'

// The web profile of 0.2.1rc2 cannot find one package, and so cannot open a workspace.
const PICKER = '@deepseek-ai/dsh-host-directory-picker'
const url = `${PACKED}node/node_modules/@deepseek-ai/dsh/node_modules/${PICKER}-browse/node_modules/${PICKER}/lib/index.js`
registerHooks({
  resolve(specifier, context, next) {
    try {
      return next(specifier, context)
    } catch (error) {
      if (specifier === PICKER) return { url, format: 'module', shortCircuit: true }
      throw error
    }
  },
})

// A migration names its worker by URL. The packer's own Worker, which wraps this one, finds packed files only by path.
threads.Worker = new Proxy(threads.Worker, {
  construct: (Worker, [file, options]) =>
    file.href?.startsWith(PACKED) ? new threads.Worker(fileURLToPath(file), options) : new Worker(file, options),
})
