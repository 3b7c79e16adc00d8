export const visitCost = ({ mile, leadMetre, conduitMetre, gland, desiccantBag }) =>
  86 * mile + 3 * leadMetre + 2 * conduitMetre + gland + 2 * desiccantBag
