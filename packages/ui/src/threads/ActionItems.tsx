import { Fragment } from 'react';
import { MenuItem, MenuSeparator } from '../controls/Menu.tsx';
import { type Action, runAction } from './actions.ts';

export function ActionItems({ groups }: { groups: Action[][] }) {
  return groups.map((group, index) => (
    <Fragment key={group[0]?.label}>
      {index > 0 && <MenuSeparator />}
      {group.map((action) => (
        <MenuItem key={action.label} icon={action.icon} danger={action.danger} onSelect={() => runAction(action)}>
          {action.label}
        </MenuItem>
      ))}
    </Fragment>
  ));
}
