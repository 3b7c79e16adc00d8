/** The addresses to take off the newsletter, from the mail log: sorted, each once. */
export function deadAddresses(log) {
  const dead = new Set()
  for (const [, address, result] of log.matchAll(/to=<(.+?)> status=(.*)/g)) {
    if (result.startsWith('bounced')) dead.add(address)
  }
  return [...dead].sort((a, b) => a.localeCompare(b))
}
