import type { Approval } from '@preamble/contract';
import { Button } from '../controls/Button.tsx';
import { formatPath, spelledOut, withShortPaths } from '../controls/format.ts';
import { Shortcut } from '../controls/Shortcut.tsx';
import { Edits } from '../log/Edits.tsx';
import { LongText } from '../log/LongText.tsx';
import { Markdown } from '../markdown/Markdown.tsx';
import { OpenFile } from '../payload/OpenFile.tsx';
import { Card, type RequestProps } from './Card.tsx';

/** Every agent's options in the same order, so that the key that denies on one card does not allow on the next. */
const ORDER = ['allow', 'deny', 'always'];

export function ApprovalDetail({ request }: { request: Approval }) {
  if (request.prose) return <Markdown text={spelledOut(request.detail)} />;
  if (request.files)
    return (
      <ul className="divide-y rounded-md border">
        {request.files.map(({ path, reason }) => (
          <li key={path + reason} className="flex items-center gap-2 py-1 pr-1 pl-2.5">
            <span className="min-w-0 flex-1 wrap-anywhere">
              {spelledOut(formatPath(path))}
              <span className="block text-muted text-xs">{spelledOut(withShortPaths(reason))}</span>
            </span>
            <OpenFile path={path} />
          </li>
        ))}
      </ul>
    );
  return (
    <>
      <Edits edits={request.edits} made={false} />
      {request.detail && !request.edits?.some(({ path }) => path === request.detail) && (
        <pre className="whitespace-pre-wrap rounded-md bg-fill px-2.5 py-2 text-xs wrap-anywhere">
          <LongText text={spelledOut(request.detail)} />
        </pre>
      )}
    </>
  );
}

export function ApprovalCard({ request, waiting, onAnswer }: RequestProps<Approval>) {
  const options = request.options.toSorted((a, b) => ORDER.indexOf(a.effect) - ORDER.indexOf(b.effect));
  return (
    <Card
      title={spelledOut(request.title)}
      waiting={waiting}
      onDigit={(index) => options[index] && onAnswer({ option: options[index].id })}
      buttons={options.map(({ id, label, effect }, index) => (
        <Button
          key={id}
          variant={index === 0 && effect === 'allow' ? 'primary' : 'secondary'}
          title={label}
          className="h-auto! min-h-7.5 max-w-full py-1"
          // The second half of a double click would land on the next request.
          onClick={({ detail }) => detail < 2 && onAnswer({ option: id })}
        >
          <span className="whitespace-normal text-left wrap-anywhere low:line-clamp-1">{label}</span>
          {index < 9 && <Shortcut of={String(index + 1)} className="ml-1 opacity-80 @max-lg:hidden" />}
        </Button>
      ))}
    >
      <ApprovalDetail request={request} />
    </Card>
  );
}
