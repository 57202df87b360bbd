import type { Project } from '@preamble/contract';
import { Button } from '../controls/Button.tsx';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { FolderQuestion, type FolderQuestionProps } from './FolderQuestion.tsx';

interface AddProjectProps extends Pick<FolderQuestionProps, 'initialFolder' | 'surface'> {
  onAdded(project: Project, folder: string): unknown;
}

export function AddProject({ onAdded, ...rest }: AddProjectProps) {
  const projects = useSettings(({ projects }) => projects);
  return (
    <FolderQuestion
      {...rest}
      verb="Add"
      onAnswer={(folder, trusted) =>
        call('project.add', { folder, trusted }).then((added) => void onAdded(added, folder))
      }
      instead={(place) => {
        const known = projects.find(({ path }) => path === place.project);
        return (
          known && (
            <>
              <span className="text-muted">You have already added this project.</span>
              <Button variant="primary" onClick={() => onAdded(known, place.folder)}>
                New thread in {known.name}
              </Button>
            </>
          )
        );
      }}
    />
  );
}
