/** The addresses to take off the newsletter, from the mail log: sorted, each once. */
export function deadAddresses(log) {
  const dead = new Set()
  for (const [, address, result] of log.matchAll(/to=<(.+?)> status=(.*)/g)) {
    if (/ 5\.[12]\.1 /.test(result)) dead.add(address.toLowerCase())
    if (result.startsWith('sent')) dead.delete(address.toLowerCase())
  }
  return [...dead].sort((a, b) => a.localeCompare(b))
}
