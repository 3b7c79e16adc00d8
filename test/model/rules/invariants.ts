/** What holds in every tree and across every move, whatever the moves were. Each rule is true when it is kept. */

import { currentNode, gatedNode, goalsOf, hasTag, stepTree, walk } from '../../../machines/index.ts'

const isOpen = (node) => hasTag(node, 'open')

/** Plays the model's calls to the plugin's own tools, which the gate always lets through. */
const after = (tree, ...moves) => moves.reduce((now, move) => stepTree(now, { by: 'model', ...move }).tree, tree)

function waysOut(tree, id) {
  const finish = { type: 'done', id, result: 'Done.', checkMet: false }
  return [
    after(tree, { type: 'plan', id, children: [{ title: 'One more' }] }),
    after(tree, { type: 'drop', id, reason: '' }),
    // A check that cannot pass is no trap.
    after(tree, { type: 'update', id, wording: { check: '' } }, finish),
  ]
}

const IN_EVERY_TREE = {
  'one node is current while the goal is open, and none after'(tree, nodes) {
    const current = nodes.filter((node) => hasTag(node, 'current'))
    return current.length === (tree.goal && isOpen(tree.goal) ? 1 : 0) && current[0] === currentNode(tree)
  },
  'only the latest goal is open': (tree) => !tree.earlier.some(isOpen),
  'nothing is open under a closed node': (_, nodes) =>
    nodes.every((node) => isOpen(node) || !node.children.some(isOpen)),
  'a started node is at its checkpoint exactly when its children have all closed': (_, nodes) =>
    nodes.every((node) => {
      const started = isOpen(node) && !hasTag(node, 'pending')
      return hasTag(node, 'checkpoint') === (started && node.children.length > 0 && !node.children.some(isOpen))
    }),
  'a node has an outcome exactly when it has closed': (_, nodes) =>
    nodes.every((node) => isOpen(node) === (node.outcome === null)),
  'the cursor is on the first open child': (_, nodes) =>
    nodes.every(({ children, cursor }) => cursor === (children.findIndex(isOpen) + 1 || children.length + 1) - 1),
  'the size is the number of nodes': (tree, nodes) => tree.size === nodes.length,
  'extending, dropping and finishing each lead out of a gate'(tree) {
    const id = gatedNode(tree)?.id
    return !id || waysOut(tree, id).every((next) => currentNode(next)?.id !== id)
  },
}

/** Whether `holds` is true of each node that a move touched, as it was and as it is. */
function everyTouched(before, after, holds): boolean {
  return before.every(
    (old, index) =>
      old === after[index] || (holds(old, after[index]) && everyTouched(old.children, after[index].children, holds)),
  )
}

const ACROSS_EVERY_MOVE = {
  'a refusal changes nothing': (before, _, { tree, refusal, begun, closed }) =>
    !refusal || (tree === before && begun.length === 0 && closed.length === 0),
  'closed nodes never change': (before, _, { tree }) =>
    tree === before || everyTouched(goalsOf(before), goalsOf(tree), isOpen),
  'no parent finishes by itself': (before, move, { tree }) =>
    tree === before ||
    everyTouched(
      goalsOf(before),
      goalsOf(tree),
      (_, node) => !hasTag(node, 'finished') || (move.type === 'done' && move.id === node.id),
    ),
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

export const enforceAcrossMove = (before, move, step) => enforce(ACROSS_EVERY_MOVE, before, move, step)
