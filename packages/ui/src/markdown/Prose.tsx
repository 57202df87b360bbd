import { Square, SquareCheck } from 'lucide-react';
import ReactMarkdown, { type Components, type ExtraProps, type Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { CopyButton } from '../controls/CopyButton.tsx';
import { ScrollArea } from '../controls/ScrollArea.tsx';
import { Link } from './Link.tsx';

type Node = NonNullable<ExtraProps['node']>['children'][number];

const textOf = (node: Node): string => (node.type === 'element' ? node.children.map(textOf).join('') : node.value);

/** The window's outline has one level below a thread's title, whichever the model chose. */
const Heading: Components['h1'] = ({ node, children }) => <h2 data-level={node?.tagName}>{children}</h2>;

const COMPONENTS: Components = {
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, Heading])),
  a: ({ href = '', children }) => <Link to={href}>{children}</Link>,
  // Loading an image would tell its host, and whatever the model put in the address.
  img: ({ src, alt }) => <Link to={String(src ?? '')}>Image: {alt || String(src)}</Link>,
  input: ({ checked }) => {
    const Icon = checked ? SquareCheck : Square;
    return (
      <Icon role="img" aria-label={checked ? 'Done' : 'To do'} className="mr-1 -ml-5 inline align-[-2px] text-muted" />
    );
  },
  table: ({ children }) => (
    <ScrollArea>
      <table>{children}</table>
    </ScrollArea>
  ),
  pre: ({ node, children }) => (
    <div className="group/code relative rounded-lg border bg-panel">
      <ScrollArea className="rounded-lg">
        <pre className="w-fit px-3 py-2.5 text-xs/5">{children}</pre>
      </ScrollArea>
      <CopyButton
        text={node ? textOf(node).replace(/\n$/, '') : ''}
        label="Copy code"
        className="absolute top-2 right-2 bg-panel opacity-0 focus-visible:opacity-100 group-hover/code:opacity-100"
      />
    </div>
  ),
};

/** A lone tilde is a home folder or an estimate far more often than a strike-through. */
const REMARK_PLUGINS: Options['remarkPlugins'] = [[remarkGfm, { singleTilde: false }]];

const HTML_AS_TEXT: Options['remarkRehypeOptions'] = {
  handlers: {
    html: (_, { value }) => ({
      type: 'element',
      tagName: 'span',
      properties: { className: ['as-written'] },
      children: [{ type: 'text', value }],
    }),
  },
};

export function Prose({ text, rehypePlugins }: { text: string } & Pick<Options, 'rehypePlugins'>) {
  return (
    <ReactMarkdown
      components={COMPONENTS}
      // `Link` decides what is one. The default would take the name in `refund.ts:12` for a scheme.
      urlTransform={(url) => url}
      remarkPlugins={REMARK_PLUGINS}
      remarkRehypeOptions={HTML_AS_TEXT}
      rehypePlugins={rehypePlugins}
    >
      {text}
    </ReactMarkdown>
  );
}
