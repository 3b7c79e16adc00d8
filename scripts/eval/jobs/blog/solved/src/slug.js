export const slugify = (text) =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-') ?? ''

export function unique(slug, taken) {
  let free = slug
  for (let count = 2; taken.has(free); count++) free = `${slug}-${count}`
  taken.add(free)
  return free
}
