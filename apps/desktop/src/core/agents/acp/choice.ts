import type { NewSessionResponse } from '@agentclientprotocol/sdk';

/** The list of models or of modes among a conversation's options, if the agent offers it that way. */
export function choiceOf({ configOptions }: NewSessionResponse, wanted: 'model' | 'mode') {
  const choice = configOptions?.find(({ category }) => category === wanted);
  if (choice?.type !== 'select') return undefined;
  const options = choice.options
    .flatMap((option) => ('group' in option ? option.options : [option]))
    .map(({ value, name }) => ({ id: value, name }));
  return { id: choice.id, current: choice.currentValue, options };
}
