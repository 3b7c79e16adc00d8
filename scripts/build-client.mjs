/** Builds lib/client.cjs: the browser half, as the one classic script that DSH's module loader takes. */

import { readFileSync } from 'node:fs'
import { build } from 'esbuild'

const { name } = JSON.parse(readFileSync('package.json', 'utf8'))
const shared = { bundle: true, minify: true, target: ['chrome111', 'firefox121', 'safari16.4'], logLevel: 'warning' }

const styles = await build({ ...shared, entryPoints: ['src/ui/client/styles/index.css'], write: false })

await build({
  ...shared,
  entryPoints: ['src/ui/client/index.ts'],
  outfile: 'lib/client.cjs',
  format: 'cjs',
  charset: 'utf8',
  // Every host provides these two. One module that it lacks would keep its whole page from loading.
  external: ['react', 'react/jsx-runtime'],
  define: { STYLES: JSON.stringify(styles.outputFiles[0].text) },
  banner: {
    js: `window.__ModuleLoader__.load({id:"${name}",factory:(require)=>{"use strict";const module={exports:{}};`,
  },
  footer: { js: 'return module.exports}})' },
})
