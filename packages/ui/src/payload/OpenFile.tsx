import { SquareArrowOutUpRight } from 'lucide-react';
import { IconButton } from '../controls/Button.tsx';
import { openPath } from '../state/open-path.ts';
import { baseName } from './parts.ts';

export function OpenFile({ path, line }: { path: string; line?: number | undefined }) {
  return (
    <IconButton
      size="sm"
      label={`Open ${baseName(path)} in your editor`}
      icon={SquareArrowOutUpRight}
      onClick={() => openPath(path, line)}
    />
  );
}
