/** Gives a function that runs each piece of work after the one before it has ended, well or not. */
export function serial() {
  let last: Promise<unknown> = Promise.resolve();
  return <Value>(work: () => Value | Promise<Value>): Promise<Value> => {
    const next = last.then(work);
    last = next.catch(() => {});
    return next;
  };
}
