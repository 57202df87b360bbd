import type { Author } from '@preamble/contract';

export const AUTHORS: Record<Author, string> = {
  window: 'you',
  cli: 'the command line',
  mcp: 'an MCP client',
  agent: 'the agent',
};
