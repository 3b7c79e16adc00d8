/** A Cordis plugin that has the person asked before each shell command that names `guarded`, as a permission plugin would. */

export function apply(ctx) {
  const ask = { kind: 'ask', reason: 'A rule asks for this.' }
  ctx.on('tools/pre-execute', (exec, next) => (exec.arguments.command?.includes('guarded') ? ask : next()), {
    prepend: true,
  })
}
