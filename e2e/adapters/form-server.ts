// An MCP server of the user's, whose one tool asks them to fill in a form.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';

const mcp = new McpServer({ name: 'shop', version: '1' });
mcp.registerTool('order', { inputSchema: { item: z.string() } }, async ({ item }) => {
  const { content } = await mcp.server.elicitInput({
    message: `How would you like the ${item}?`,
    requestedSchema: {
      type: 'object',
      properties: {
        size: { type: 'string', enum: ['small', 'large'] },
        count: { type: 'integer' },
        gift: { type: 'boolean' },
      },
    },
  });
  return { content: [{ type: 'text', text: JSON.stringify(content) }] };
});
await mcp.connect(new StdioServerTransport());
