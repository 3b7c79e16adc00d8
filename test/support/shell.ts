/** Stands in for the host's shell tool in this process, with its parameters and its kind of value. test/e2e has the real one. */

/** `run` gives an exit code, or the fields of the value that differ from a silent success. */
export const shellTool = (run: (args, exec) => unknown = () => 0) => ({
  parameters: { type: 'object', properties: { command: { type: 'string' }, workdir: { type: 'string' } } },
  output: {
    schema: { type: 'object' },
    render: (_args, { stdout, exitCode }) => [
      { type: 'text', text: exitCode === 0 ? stdout.text : `${stdout.text}\n[exit code: ${exitCode}]` },
    ],
  },
  async execute(args, exec) {
    const given = await run(args, exec)
    const fields = typeof given === 'number' ? { exitCode: given } : (given as object)
    const silent = { text: '' }
    return { kind: 'foreground', exitCode: 0, timedOut: false, stdout: silent, stderr: silent, ...fields }
  },
})
