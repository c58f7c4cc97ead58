import { Command } from 'commander';

/** A hook that refuses a command without this flag. Commander's own check would come before its hint for a mistyped one. */
export function requiring(name: string, advice: string) {
  return (command: Command) => {
    if (command.getOptionValue(name) === undefined) {
      command.error(`error: --${name} is required. ${advice}`);
    }
  };
}
