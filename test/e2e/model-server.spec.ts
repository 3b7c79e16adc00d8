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
  const postMessages = (messages) =>
    fetch(`${model.env.DEEPSEEK_BASE_URL}/v1/messages`, {
      method: 'POST',
      body: JSON.stringify({ system: 'Be brief.', messages, tools: [] }),
    })
  return { model, post, postMessages }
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

describe('the loopback model, through the Messages API', () => {
  const from = (role, ...content) => ({ role, content })
  const hello = { type: 'text', text: 'Hello' }
  const thought = { type: 'thinking', thinking: 'Why not.' }
  const use = { type: 'tool_use', id: 'c1', name: 'f', input: {} }
  const outcome = { type: 'tool_result', tool_use_id: 'c1', content: [{ type: 'text', text: 'out' }] }

  it.each([
    ['the call c1 has no result', [from('assistant', thought, use), from('user', hello, outcome)]],
    ['the result of c1 has no call', [from('user', outcome)]],
    ['has lost its reasoning', [from('assistant', use), from('user', outcome)]],
    ['does not match its signature', [from('assistant', { ...thought, signature: 'x' }, use), from('user', outcome)]],
    ['message 0 is empty', [from('user')]],
    ['does not follow a user message', [from('assistant', hello), from('system', hello)]],
  ])('refuses a request in which: %s', async (fault, messages) => {
    const { model, postMessages } = await server()
    expect((await postMessages(messages)).status).toBe(400)
    expect(model.faults).toEqual([expect.stringContaining(fault)])
  })

  it('hands a script the request as the chat API has it', async () => {
    const { model, postMessages } = await server()
    await postMessages([from('assistant', thought, use), from('user', outcome, hello)])
    expect(model.requests[0].messages).toMatchObject([
      { role: 'system', content: 'Be brief.' },
      reasonedCall,
      result,
      question,
    ])
  })
})
