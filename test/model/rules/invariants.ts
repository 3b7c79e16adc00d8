/** What holds in every tree and across every move, whatever the moves were. Each rule is true when it is kept. */

import { currentNode, gatedNode, goalsOf, hasTag, isWithin, stepTree, walk } from '../../../machines/index.ts'

const isOpen = (node) => hasTag(node, 'open')
const isReady = (node) => hasTag(node, 'ready')

/** Plays the model's calls to the plugin's own tools, which the gate always lets through. */
const after = (tree, ...moves) => moves.reduce((now, move) => stepTree(now, { by: 'model', ...move }).tree, tree)

function waysOut(tree, id) {
  const finish = { type: 'done', id, result: 'Done.', checkMet: false }
  return [
    after(tree, { type: 'plan', id, children: [{ title: 'One more' }] }),
    after(tree, { type: 'drop', id, reason: '' }),
    after(tree, { type: 'update', id, wording: {}, waitsFor: 'An answer' }),
    // A check that cannot pass is no trap.
    after(tree, { type: 'update', id, wording: { check: '' } }, finish),
  ]
}

const IN_EVERY_TREE = {
  'at most one node is current'(tree, nodes) {
    const current = nodes.filter((node) => hasTag(node, 'current'))
    return current.length <= 1 && current[0] === currentNode(tree)
  },
  'the current node and its ancestors have the turn, and no others': (tree, nodes) =>
    nodes.every((node) => hasTag(node, 'hasTurn') === isWithin(currentNode(tree)?.id ?? '', node.id)),
  'an open goal has a current node, unless something is awaited': (tree, nodes) =>
    !nodes.some(isOpen) || currentNode(tree) !== undefined || nodes.some((node) => node.waitsFor),
  'only the goal in hand is open': (tree) => !tree.earlier.some(isOpen),
  'nothing is open under a closed node': (_, nodes) =>
    nodes.every((node) => isOpen(node) || !node.children.some(isOpen)),
  'a node that has the turn is at its checkpoint exactly when its children have all closed': (_, nodes) =>
    nodes.every(
      (node) =>
        hasTag(node, 'checkpoint') ===
        (hasTag(node, 'hasTurn') && node.children.length > 0 && !node.children.some(isOpen)),
    ),
  'a node has an outcome exactly when it has closed': (_, nodes) =>
    nodes.every((node) => isOpen(node) === (node.outcome === null)),
  'the cursor is on the first child that is ready': (_, nodes) =>
    nodes.every(({ children, cursor }) => cursor === (children.findIndex(isReady) + 1 || children.length + 1) - 1),
  'the size is the number of nodes, and each has an id of its own': (tree, nodes) =>
    tree.size === nodes.length && tree.size === new Set(nodes.map(({ id }) => id)).size,
  'extending, dropping, waiting and finishing each lead out of a gate'(tree) {
    const id = gatedNode(tree)?.id
    return !id || waysOut(tree, id).every((next) => currentNode(next)?.id !== id)
  },
}

/** Whether each node that a move touched is still there under its id, and `holds` is true of it as it was and is. */
function everyTouched(before, after, holds): boolean {
  return before.every((old) => {
    const node = after.find(({ id }) => id === old.id)
    return node === old || (node && holds(old, node) && everyTouched(old.children, node.children, holds))
  })
}

const ofEveryTouched =
  (holds) =>
  (before, move, { tree }) =>
    tree === before || everyTouched(goalsOf(before), goalsOf(tree), (old, node) => holds(old, node, move))

const textsOf = ({ history, outcome }) => [...history, outcome].flatMap((each) => each?.text || [])

const ACROSS_EVERY_MOVE = {
  'a refusal changes nothing': (before, _, { tree, refusal, ...report }) =>
    !refusal || (tree === before && Object.values<string[]>(report).every((ids) => ids.length === 0)),
  'no move loses a node, a result or a reason': ofEveryTouched((old, node) =>
    textsOf(old).every((text, index) => textsOf(node)[index] === text),
  ),
  'a closed node changes only when a start reopens it': ofEveryTouched(
    (old, node, move) => isOpen(old) || (move.type === 'start' && isOpen(node)),
  ),
  'no parent finishes by itself': ofEveryTouched(
    (_, node, move) => !hasTag(node, 'finished') || (move.type === 'done' && move.id === node.id),
  ),
  'a node that is started has the turn': (_, move, { tree, refusal }) =>
    move.type !== 'start' || refusal || isWithin(currentNode(tree)?.id ?? '', move.id),
  'the end of a wait interrupts nothing': (_, move, { interrupted }) =>
    move.waitsFor !== '' || move.before || interrupted.length === 0,
}

function enforce(rules, first, second, third?) {
  for (const rule in rules) if (!rules[rule](first, second, third)) throw new Error(`Broken rule: ${rule}.`)
}

export const enforceInTree = (tree) =>
  enforce(
    IN_EVERY_TREE,
    tree,
    goalsOf(tree).flatMap((goal) => [...walk(goal)]),
  )

export const enforceAcrossMove = (before, move, change) => enforce(ACROSS_EVERY_MOVE, before, move, change)
