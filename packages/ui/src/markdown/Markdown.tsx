import { lazy, memo } from 'react';
import { Boundary } from '../controls/Boundary.tsx';
import { LongText } from '../log/LongText.tsx';
import { splitBlocks } from './blocks.ts';
import { Prose } from './Prose.tsx';
import './markdown.css';

/** Past these lengths a block would hold up the window: it goes uncoloured, and then unparsed. */
const LONGEST_COLOURED = 12_000;
const LONGEST_PARSED = { prose: 16_000, code: 60_000 };

const ColouredProse = lazy(async () => ({ default: (await import('./ColouredProse.tsx')).ColouredProse }));

const Block = memo(({ text }: { text: string }) => {
  const plain = () => (
    <p className="whitespace-pre-wrap">
      <LongText text={text} />
    </p>
  );
  if (text.length > LONGEST_PARSED[/```|~~~/.test(text) ? 'code' : 'prose']) return plain();
  const coloured = text.length <= LONGEST_COLOURED && /(```|~~~)\w/.test(text);
  return (
    <div style={{ containIntrinsicHeight: `auto ${Math.max(text.split('\n').length, text.length / 90) * 0.9}lh` }}>
      <Boundary fallback={plain}>{coloured ? <ColouredProse text={text} /> : <Prose text={text} />}</Boundary>
    </div>
  );
});

export function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown">
      {splitBlocks(text).map((block, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a reply only grows at its end
        <Block key={index} text={block} />
      ))}
    </div>
  );
}
