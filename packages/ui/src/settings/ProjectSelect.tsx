import type { Project } from '@preamble/contract';
import { formatPath } from '../controls/format.ts';
import { Select } from '../controls/Input.tsx';
import { useSettings } from '../state/settings.ts';
import { goTo } from './selection.ts';

export function ProjectSelect({ project }: { project: Project }) {
  const projects = useSettings(({ projects }) => projects);
  return (
    <Select
      aria-label="Project"
      className="max-w-56"
      value={project.id}
      onChange={(event) => goTo({ projectId: event.target.value })}
    >
      {projects.map(({ id, name, path }) => (
        <option key={id} value={id}>
          {projects.some((other) => other.name === name && other.id !== id) ? formatPath(path) : name}
        </option>
      ))}
    </Select>
  );
}
