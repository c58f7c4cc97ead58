import { InvalidArgumentError, Option } from 'commander';

/** The flags that only `diff` has. */
export function diffFlags(): Option[] {
  return [
    new Option('--base <revision>', 'the branch that is merged into; required'),
    new Option('--head <revision>', 'what is merged (default: the working tree)'),
    new Option(
      '--fleet <url>',
      'the repository that the clusters start from, when it is not this one',
    ).argParser(fleetAddress),
    new Option('--max-length <bytes>', 'the most that -o markdown prints')
      .argParser(commentLength)
      .default(65_000),
  ];
}

function fleetAddress(text: string): string {
  if (!/^[^/]+:/.test(text)) {
    throw new InvalidArgumentError(
      'Give the HTTP, HTTPS or SSH address of the repository, not a folder.',
    );
  }
  return text;
}

function commentLength(text: string): number {
  if (!/^[1-9]\d{3,}$/.test(text)) {
    throw new InvalidArgumentError('Give a whole number, 1000 or more.');
  }
  return Number(text);
}
