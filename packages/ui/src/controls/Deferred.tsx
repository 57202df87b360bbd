import { type ReactNode, Suspense, useDeferredValue } from 'react';

/** Shows lazy children as soon as their code is in, without the pause that React makes after a fallback. */
export function Deferred({ children }: { children: ReactNode }) {
  return <Suspense>{useDeferredValue(true, false) && children}</Suspense>;
}
