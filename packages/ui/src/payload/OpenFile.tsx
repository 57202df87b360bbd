import { isDocument } from '@preamble/contract';
import { SquareArrowOutUpRight } from 'lucide-react';
import { IconButton } from '../controls/Button.tsx';
import { openPath } from '../state/open-path.ts';
import { useSettings } from '../state/settings.ts';
import { baseName } from './parts.ts';

export function OpenFile({ path, line }: { path: string; line?: number | undefined }) {
  const opens = useSettings(({ preferences }) => preferences.editor !== 'system') || isDocument(path);
  return (
    <IconButton
      size="sm"
      label={opens ? `Open ${baseName(path)} in your editor` : `Show ${baseName(path)} in its folder`}
      icon={SquareArrowOutUpRight}
      onClick={() => openPath(path, line)}
    />
  );
}
