export async function retry(action, attempts, onFailure) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action()
    } catch (error) {
      onFailure(attempt, error)
      if (attempt === attempts) throw error
    }
  }
}
