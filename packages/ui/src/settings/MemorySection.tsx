import { FieldEditor } from '../fields/FieldEditor.tsx';
import { Page } from './layout.tsx';
import { ProjectSelect } from './ProjectSelect.tsx';
import { useSelection } from './selection.ts';

export function MemorySection() {
  const { project } = useSelection();
  return (
    <Page lead="Facts that every provider gets, after your instructions. They go to the model and into its transcripts, so keep secrets out.">
      <FieldEditor
        owner="global"
        name="memory"
        label="Memory for all projects"
        placeholder="For example: I work in UTC+1"
      />
      <div className="flex flex-col gap-3 border-t pt-5">
        {project ? (
          <>
            <div className="flex items-center gap-2 text-muted">
              Project <ProjectSelect project={project} />
            </div>
            <FieldEditor
              key={project.id}
              owner={project.id}
              name="memory"
              label={`Memory for ${project.name}`}
              placeholder="For example: amounts are in cents"
            />
          </>
        ) : (
          <p className="text-muted">Add a project to give it a memory of its own.</p>
        )}
      </div>
    </Page>
  );
}
