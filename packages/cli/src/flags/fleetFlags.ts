import { AllowedSource, ArtifactMapping } from '@plumbline/engine';
import { InvalidArgumentError, Option } from 'commander';

/** The flags that say what a repository does not hold. */
export interface FleetOptions {
  helm?: boolean;
  allow?: AllowedSource[];
  var?: Record<string, string>;
  artifact?: ArtifactMapping[];
}

/** See {@link FleetOptions}. */
export function fleetFlags(): Option[] {
  return [
    new Option('--helm', 'expand the chart of each HelmRelease, with the installed helm'),
    new Option(
      '--allow <host[/path][=login]>',
      'fetch charts, bases and other repositories from here; LOGIN names an environment variable that holds USER:PASSWORD; repeatable',
    ).argParser(addAllowed),
    new Option(
      '--var <name=value>',
      'a postBuild variable that neither Git nor the cluster gives; repeatable',
    ).argParser(addVariable),
    new Option(
      '--artifact <url=path>',
      'read an OCI artifact from the folder that it is built from; repeatable',
    ).argParser(addArtifact),
  ];
}

function addAllowed(text: string, earlier: AllowedSource[] = []): AllowedSource[] {
  const [, host, path = '/', variable] =
    /^(?:(?:https?|oci):\/\/)?((?:\*\.)?[\w.-]+(?::\d+)?)(\/[\w.~/-]*)?(?:=(\w+))?$/.exec(text) ??
    refuse('Write HOST or HOST/PATH, such as ghcr.io/acme.');
  if (!variable) {
    return [...earlier, { host, paths: [path] }];
  }
  const [, username, password] =
    /^([^:]*):(.*)$/s.exec(process.env[variable] ?? '') ??
    refuse(`Set the environment variable ${variable} to USER:PASSWORD.`);
  return [...earlier, { host, paths: [path], username, password }];
}

function addVariable(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] =
    /^([A-Za-z_]\w*)=(.*)$/s.exec(text) ??
    refuse('Write NAME=VALUE, with letters, digits and underscores in the name.');
  return { ...earlier, [name]: value };
}

function addArtifact(text: string, earlier: ArtifactMapping[] = []): ArtifactMapping[] {
  const [, url, path] =
    /^(oci:\/\/[^=]+)=(.+)$/s.exec(text) ??
    refuse('Write URL=PATH, such as oci://ghcr.io/acme/apps=apps.');
  return [...earlier, { url, path }];
}

function refuse(fix: string): never {
  throw new InvalidArgumentError(fix);
}
