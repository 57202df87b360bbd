import type { PermissionMode } from '@preamble/contract';
import { FilePen, ListTodo, type LucideIcon, ShieldCheck, ShieldOff } from 'lucide-react';

export const MODES: { mode: PermissionMode; label: string; hint: string; icon: LucideIcon }[] = [
  { mode: 'plan', label: 'Plan', hint: 'Reads, and proposes a plan first', icon: ListTodo },
  { mode: 'ask', label: 'Ask', hint: 'Asks before it changes anything', icon: ShieldCheck },
  { mode: 'edit', label: 'Edit', hint: 'Edits files without asking', icon: FilePen },
  { mode: 'full', label: 'Full access', hint: 'Runs any command and never asks', icon: ShieldOff },
];
