import type { PermissionMode } from '@preamble/contract';

export const MODES = {
  plan: 'plan',
  ask: 'default',
  edit: 'acceptEdits',
  full: 'bypassPermissions',
} as const satisfies Record<PermissionMode, string>;
