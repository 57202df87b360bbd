import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { call } from '../state/shell.ts';
import { IconButton } from './Button.tsx';
import { report } from './toasts.ts';

export function CopyButton({ text, label = 'Copy', className }: { text: string; label?: string; className?: string }) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    await call('shell.copy', { text });
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  }
  return (
    <IconButton
      size="sm"
      label={copied ? 'Copied' : label}
      icon={copied ? Check : Copy}
      className={className}
      onClick={() => copy().catch(report)}
    />
  );
}
