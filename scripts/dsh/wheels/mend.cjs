// The 0.2.1rc2 wheel packs one package where its web profile cannot find it, so no workspace can be opened.
// Loaded ahead of dsh, this points the import at the wheel's own copy.

const { registerHooks } = require('node:module')

const NAME = '@deepseek-ai/dsh-host-directory-picker'
const url = `file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules/${NAME}-browse/node_modules/${NAME}/lib/index.js`

registerHooks({
  resolve: (specifier, context, next) =>
    specifier === NAME ? { url, format: 'module', shortCircuit: true } : next(specifier, context),
})
