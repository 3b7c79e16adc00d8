import { describe, expect, it, onTestFinished } from 'vitest'
import { ModelServer } from '../../scripts/dsh/index.ts'
import { say } from '../../scripts/dsh/script.ts'

const question = { role: 'user', content: 'Hello' }
const result = { role: 'tool', tool_call_id: 'c1', content: 'out' }
const bareCall = {
  role: 'assistant',
  content: '',
  tool_calls: [{ id: 'c1', function: { name: 'f', arguments: '{}' } }],
}
const reasonedCall = { ...bareCall, reasoning_content: 'Why not.' }

async function server() {
  const model = await ModelServer.start([say('scripted reply')])
  onTestFinished(() => model.close())
  const post = (body) =>
    fetch(`${model.env.DEEPSEEK_BASE_URL}/chat/completions`, { method: 'POST', body: JSON.stringify(body) })
  return { model, post }
}

describe('the loopback model', () => {
  it.each([
    ['the call c1 has no result', [reasonedCall, question, result]],
    ['the result of c1 has no call', [question, result]],
    ['has lost its reasoning', [bareCall, result]],
  ])('refuses a request in which: %s', async (fault, messages) => {
    const { model, post } = await server()
    expect((await post({ messages, tools: [] })).status).toBe(400)
    expect(model.faults).toEqual([expect.stringContaining(fault)])
  })

  it('keeps a title request out of the script', async () => {
    const { model, post } = await server()
    expect(await (await post({ messages: [question] })).text()).not.toContain('scripted reply')
    expect(await (await post({ messages: [reasonedCall, result], tools: [] })).text()).toContain('scripted reply')
    expect(model.requests).toHaveLength(1)
  })
})
