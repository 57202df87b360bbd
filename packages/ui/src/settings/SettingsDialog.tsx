import * as Tabs from '@radix-ui/react-tabs';
import {
  Archive,
  Brain,
  FolderGit2,
  ListOrdered,
  type LucideIcon,
  Palette,
  PanelRight,
  Plug,
  SlidersHorizontal,
  X,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { IconButton } from '../controls/Button.tsx';
import { Dialog } from '../controls/Dialog.tsx';
import { closeDialog, type SettingsSection, useDialog } from '../state/navigation.ts';
import { DataSection } from './data/DataSection.tsx';
import { InstructionsSection } from './instructions/InstructionsSection.tsx';
import { MemorySection } from './MemorySection.tsx';
import { AppearanceSection, GeneralSection, ThreadDetailsSection } from './Preferences.tsx';
import { ProjectsSection } from './ProjectsSection.tsx';
import { ProvidersSection } from './providers/ProvidersSection.tsx';
import { goTo } from './selection.ts';

const SECTIONS: Record<SettingsSection, { label: string; icon: LucideIcon; Panel: ComponentType }> = {
  instructions: { label: 'Instructions', icon: ListOrdered, Panel: InstructionsSection },
  memory: { label: 'Memory', icon: Brain, Panel: MemorySection },
  providers: { label: 'Providers', icon: Plug, Panel: ProvidersSection },
  projects: { label: 'Projects', icon: FolderGit2, Panel: ProjectsSection },
  'thread-details': { label: 'Thread details', icon: PanelRight, Panel: ThreadDetailsSection },
  appearance: { label: 'Appearance', icon: Palette, Panel: AppearanceSection },
  general: { label: 'General', icon: SlidersHorizontal, Panel: GeneralSection },
  data: { label: 'Data', icon: Archive, Panel: DataSection },
};

export function SettingsDialog() {
  const section = useDialog('settings')?.section ?? 'instructions';
  const { label, Panel } = SECTIONS[section];
  return (
    <Dialog title="Settings" size="full" bare onClose={closeDialog}>
      <Tabs.Root
        orientation="vertical"
        value={section}
        onValueChange={(next) => goTo({ section: next as SettingsSection })}
        className="flex min-h-0 flex-1"
      >
        <div className="shrink-0 overflow-y-auto border-r bg-panel p-2 lg:w-44">
          <p aria-hidden className="hidden px-2 pt-1.5 pb-3 font-semibold text-base lg:block">
            Settings
          </p>
          <Tabs.List aria-label="Sections" className="flex flex-col gap-0.5">
            {Object.entries(SECTIONS).map(([value, { label, icon: Icon }]) => (
              <Tabs.Trigger
                key={value}
                value={value}
                title={label}
                className="flex h-7.5 items-center gap-2 rounded-md px-2 text-muted hover:bg-fill aria-selected:bg-fill aria-selected:font-medium aria-selected:text-ink"
              >
                <Icon />
                <span className="max-lg:sr-only">{label}</span>
              </Tabs.Trigger>
            ))}
          </Tabs.List>
        </div>
        <Tabs.Content
          key={section}
          value={section}
          tabIndex={-1}
          className="@container flex min-w-0 flex-1 flex-col outline-none"
        >
          <h2 className="flex h-12 shrink-0 items-center border-b px-5 font-semibold text-base">{label}</h2>
          <Panel />
        </Tabs.Content>
      </Tabs.Root>
      <IconButton label="Close settings" icon={X} className="absolute top-2 right-2.5" onClick={closeDialog} />
    </Dialog>
  );
}
