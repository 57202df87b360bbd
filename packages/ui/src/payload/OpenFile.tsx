import { SquareArrowOutUpRight } from 'lucide-react';
import { IconButton } from '../controls/Button.tsx';
import { report } from '../controls/toasts.ts';
import { call } from '../state/shell.ts';
import { baseName } from './parts.ts';

export const openFile = (path: string): void => void call('shell.openPath', { path }).catch(report);

export function OpenFile({ path }: { path: string }) {
  return (
    <IconButton
      size="sm"
      label={`Open ${baseName(path)} in your editor`}
      icon={SquareArrowOutUpRight}
      onClick={() => openFile(path)}
    />
  );
}
