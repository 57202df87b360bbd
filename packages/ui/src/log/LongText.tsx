import { useState } from 'react';
import { Button } from '../controls/Button.tsx';

const AT_ONCE = 20_000;

/** Plain text of any length. Laying out megabytes at once would freeze the window, so the middle waits to be asked for. */
export function LongText({ text }: { text: string }) {
  const [head, setHead] = useState(AT_ONCE / 2);
  const tail = text.length - AT_ONCE / 2;
  if (tail <= head) return text;
  return (
    <>
      {text.slice(0, head)}
      <span className="my-2 block">
        <Button size="sm" className="font-sans" onClick={() => setHead(head + AT_ONCE)}>
          Show more ({(tail - head).toLocaleString()} characters left)
        </Button>
      </span>
      {text.slice(tail)}
    </>
  );
}
