/** DeepSeek's chat API, which DSH speaks up to 0.1.6. Its requests are already in the shape that scripts read. */

import type { Api, WireRequest } from './wire.ts'

export const chatApi: Api = {
  read: (body) => body as WireRequest,
  stream({ content, reasoning_content, tool_calls = [] }, { truncated, input, output }) {
    const deltas = [
      { role: 'assistant', reasoning_content },
      { content },
      ...tool_calls.map((call, index) => ({ tool_calls: [{ index, ...call }] })),
    ]
    const finish_reason = truncated ? 'length' : tool_calls.length > 0 ? 'tool_calls' : 'stop'
    const usage = { prompt_tokens: input, completion_tokens: output }
    const chunks = [...deltas.map((delta) => ({ choices: [{ delta }] })), { choices: [{ finish_reason }], usage }]
    return [...chunks.map((chunk) => JSON.stringify(chunk)), '[DONE]'].map((data) => `data: ${data}\n\n`).join('')
  },
}
