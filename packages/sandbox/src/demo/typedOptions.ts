import { readOptions } from './own/readOptions';

const POSTGRES = '--postgres';

function readOrExit() {
  const args = process.argv.slice(2);
  try {
    // `./dev` has left the folder that it was called in.
    const from = process.env.DEV_CALLED_IN ?? process.cwd();
    const ownFleet = readOptions(
      args.filter(arg => arg !== POSTGRES),
      from,
    );
    return { ownFleet, postgres: args.includes(POSTGRES) };
  } catch (error) {
    process.stderr.write(`./dev demo: ${(error as Error).message}\nSee ./dev help.\n`);
    return process.exit(2);
  }
}

/** The options of this process. `./dev` also runs this file alone, to refuse a mistake before it builds the app. */
export const typedOptions = readOrExit();
