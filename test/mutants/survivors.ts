/** The mutants that no test can kill, because the machines behave the same with them. Each has its reason. */

const TYPES_ONLY = 'XState reads `types` at compile time only, and the build fails without it.'
const NEVER_READ = 'The default is there for the type, and is never used where it would matter.'
const SAVES_TIME = 'It only saves time, which the benchmarks measure.'
const AS_THE_PERSON = 'A node that arrives finished is completed as by the person, whom no guard holds back.'

export const SURVIVORS: Record<string, string> = {
  'machines/activity.ts: types: {},': TYPES_ONLY,
  "machines/auto-continue.ts: onlyLacksWork: ({ event }) => 'obstacle' in event && ['no-work', 'all-waiting'].includes(event.obstacle ?? \"Stryker was here!\"),":
    NEVER_READ,
  'machines/auto-continue.ts: types: {},': TYPES_ONLY,
  'machines/children.ts: if (node.children.length === 0) return ""':
    'No guard asks for `none`: it is what is left when the others fail.',
  'machines/ids.ts: likely = numberOf(id) + 1,': SAVES_TIME,
  'machines/ids.ts: return false ? nodes[likely] : nodes.find((node) => node.id === id)': SAVES_TIME,
  'machines/memoise.ts: ;': SAVES_TIME,
  'machines/memoise.ts: if (false) return known': SAVES_TIME,
  'machines/memoise.ts: if (true) next.set(key, (branch = newBranch()))': SAVES_TIME,
  'machines/memoise.ts: return reaction.state === row.state && true ? { state, effects: reaction.effects } : reaction':
    SAVES_TIME,
  'machines/node.ts: types: {},': TYPES_ONLY,
  'machines/outcome.ts: types: {},': TYPES_ONLY,
  'machines/router.ts: const added = numbered(drafts ?? ["Stryker was here"], node.children.length).map(([number, draft]) =>':
    NEVER_READ,
  'machines/router.ts: const history = node.history.concat(node.outcome ? { ...node.outcome, as, reopenedFor: text } : ["Stryker was here"])':
    NEVER_READ,
  'machines/router.ts: const { drafts, wording, text = \'\', by = "", before, wasFirst } = payload': NEVER_READ,
  'machines/router.ts: if (as === \'done\') node = complete(builder, node, outcome.text, "", true)': AS_THE_PERSON,
  "machines/router.ts: if (as === 'done') node = complete(builder, node, outcome.text, 'person', false)": AS_THE_PERSON,
  'machines/router.ts: if (false) return node': SAVES_TIME,
  'machines/router.ts: return false ? node : childrenChanged(route, grown, firstReady(node))':
    'Only a refused `add` leaves the node as it was, and all that follows a refusal is thrown away.',
  'machines/router.ts: export function start(route: Route, node: TreeNode, text = "Stryker was here!"): TreeNode {':
    NEVER_READ,
  'machines/tree.ts: const [{ value: PENDING }] = initialTransition(nodeMachine, { level: "" })':
    'Every level starts in the same state.',
  'machines/tree.ts: const [{ value: PENDING }] = initialTransition(nodeMachine, {})':
    'Every level starts in the same state.',
  'machines/tree.ts: for (const each of isId(id) ? lineageOf(id) : ["Stryker was here"]) {':
    'No node has that id either.',
}
