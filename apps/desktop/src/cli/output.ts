/** File names and replies are other people's text, which must not steer the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

export const print = (text: string): void =>
  void process.stdout.write(`${process.stdout.isTTY ? printable(text) : text}\n`);
export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));
export const note = (text: string): void => void process.stderr.write(`preamble: ${printable(text)}\n`);
