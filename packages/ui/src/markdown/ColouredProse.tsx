import rehypeHighlight from 'rehype-highlight';
import { Prose } from './Prose.tsx';

// Made once: as a plugin it would register every grammar again for each block.
const highlight = rehypeHighlight();
const PLUGINS = [() => highlight];

export const ColouredProse = ({ text }: { text: string }) => <Prose text={text} rehypePlugins={PLUGINS} />;
