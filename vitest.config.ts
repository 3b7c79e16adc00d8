import { defaultExclude, defineConfig } from 'vitest/config'

const project = (name: string, folders: string, test = {}) => ({
  extends: true as const,
  test: { name, include: [`test/${folders}/**/*.spec.ts`], ...test },
})

/** These start no dsh, or only the one of `npm start`. */
const ON_ONE_HOST = ['test/e2e/{start,model-server}.spec.ts', 'test/web/inspector.spec.ts']

/** The same files on a later dsh, one of scripts/dsh/versions.ts. */
const onHost = (version: string, folder: string) =>
  project(`${folder}@${version}`, folder, { env: { TEST_DSH: version }, exclude: [...defaultExclude, ...ON_ONE_HOST] })

export default defineConfig({
  test: {
    // Tests provoke the plugin's warnings, and read them from the host's logger.
    onConsoleLog: (line) => !line.startsWith('dsh-tree-task-machine: '),
    testTimeout: 60_000,
    env: { DSH_TELEMETRY_DISABLED: '1' },
    projects: [
      project('core', '{unit,host,bench}'),
      project('model', 'model'),
      project('e2e', 'e2e'),
      project('web', 'web'),
      // The wheel of 0.1.5 serves no page that starts.
      onHost('0.1.5', 'e2e'),
      onHost('0.2', 'e2e'),
      onHost('0.2', 'web'),
    ],
  },
})
