/** The rules of dsh-tree-task-machine, for drawing, testing or reuse. Imports only xstate. */

export * from './activity.ts'
export * from './auto-continue.ts'
export { countDrafts, draftOf, levelsOf, type Draft } from './draft.ts'
export * from './ids.ts'
export * from './node.ts'
export * from './outcome.ts'
export * from './run.ts'
export * from './live-status.ts'
export * from './step-tree.ts'
export type { Observer, Reaction, StoredState } from './memoise.ts'
export * from './tree.ts'
export * from './tree-event.ts'
