/** The mutants that no test can kill, because the machines behave the same with them. Each has its reason. */

const TYPES_ONLY = 'XState reads `types` at compile time only, and the build fails without it.'
const NEVER_READ = 'The default is there for the type: each event whose actions read this field is sent with it.'

export const SURVIVORS: Record<string, string> = {
  'machines/auto-continue.ts: types: {},': TYPES_ONLY,
  'machines/node.ts: types: {},': TYPES_ONLY,
  "machines/router.ts: as === 'done' ? this.complete(node, outcome.text, 'person', false) : this.drop(node, outcome.text, outcome.by)":
    'A node that arrives finished is completed as by the person, whom no check holds back.',
  "machines/router.ts: const { drafts = [\"Stryker was here\"], wording, text = '', by = 'model' } = cargo": NEVER_READ,
  'machines/router.ts: const { drafts = [], wording, text = "Stryker was here!", by = \'model\' } = cargo': NEVER_READ,
  'machines/router.ts: const { drafts = [], wording, text = \'\', by = "" } = cargo': NEVER_READ,
}
