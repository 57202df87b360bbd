import { RefreshCw } from 'lucide-react';
import { useTransition } from 'react';
import { Button } from '../../controls/Button.tsx';
import { report } from '../../controls/toasts.ts';
import { call } from '../../state/shell.ts';

/** For an agent that was installed, or a variable that was set, while the app was open. */
export function LookAgain() {
  const [looking, start] = useTransition();
  return (
    <Button size="sm" icon={RefreshCw} onClick={() => start(() => call('provider.lookAgain', {}).catch(report))}>
      {looking ? 'Looking…' : 'Look again'}
    </Button>
  );
}
