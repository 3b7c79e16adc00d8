/** Bundles the inspector's page into lib/viewer/, with the licences of the packages in it. */

import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const ROOT = fileURLToPath(new URL('..', import.meta.url))

/** The licence texts of the packages that these bundled files come from. */
function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []))
  return [...folders].flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(ROOT, folder, file), 'utf8')}`),
  )
}

export async function buildViewer() {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['index.html', 'main.ts', 'style.css'].map((file) => `src/ui/inspector/page/${file}`),
    outdir: 'lib/viewer',
    loader: { '.html': 'copy' },
    bundle: true,
    minify: true,
    metafile: true,
    format: 'esm',
    target: 'es2023',
    logLevel: 'warning',
  })
  const licences = licencesOf(Object.keys(metafile.outputs['lib/viewer/main.js'].inputs))
  writeFileSync(join(ROOT, 'lib/viewer/LICENSES.txt'), licences.join('\n---\n\n'))
}
