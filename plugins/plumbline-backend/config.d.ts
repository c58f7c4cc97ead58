import { HumanDuration } from '@backstage/types';

export interface Config {
  plumbline?: {
    /** The clusters to scan, by name. Renaming one loses its baseline. */
    clusters?: {
      [name: string]: {
        /** The address that `git clone` takes. Credentials come from `integrations`. */
        repository: string;
        /** The branch that Flux follows. Default: the repository's default branch. */
        branch?: string;
        /** The folder that Flux's root Kustomization applies. */
        path: string;
        /** How to read the cluster. Without it, drift is not checked. */
        connection?: {
          /** The name of a cluster of Backstage's Kubernetes plugin. Give this or `kubeconfig`. */
          kubernetes?: string;
          /** The path of a kubeconfig file. */
          kubeconfig?: string;
          /** Default: the file's current context. */
          context?: string;
          /** Whether Secrets are read and compared. Their values are never shown. Default: false. */
          readSecrets?: boolean;
        };
        /** Stand in for the `substituteFrom` sources that are neither in Git nor in the cluster. They are not hidden. */
        variables?: { [name: string]: string };
        /** OCI artifacts that are built from a folder in Git, and are to be read from there. */
        artifacts?: Array<{
          /** As its OCIRepository gives it. */
          url: string;
          /** The folder that is pushed. */
          path: string;
          /** Default: the cluster's own. */
          repository?: string;
          /** Default: the one that the cluster follows or, in another repository, the default one. */
          branch?: string;
        }>;
      };
    };
    fetch?: {
      /** Where charts, artifacts, remote bases and other repositories may come from. Default: nowhere. */
      allow?: Array<{
        /** With its port, if that is not the usual one. `*.example.com` is every host below that name. */
        host: string;
        /** By whole segments, such as `/acme/`. Default: the whole host. */
        paths?: string[];
        username?: string;
        /** @visibility secret */
        password?: string;
        /** Whether the password may be sent without TLS. Default: false. */
        insecure?: boolean;
      }>;
      limits?: {
        /** The size of one download. Default: 100 MiB. */
        bytes?: number;
        /** The size of one fetch of any repository. Default: 2 GiB. */
        repositoryBytes?: number;
        /** The time for one download or one fetch of a repository, with its retries. Default: 60. */
        seconds?: number;
      };
    };
    helm?: {
      /** The processor time that helm may use for one chart. Default: 20. */
      seconds?: number;
    };
    catalog?: {
      /** The repositories that entities may register with `plumbline/repository`. Default: none. */
      allow?: Array<{
        /** The host of the repositories' pages, with its port if that is not the usual one. */
        host: string;
        /** Groups or repositories, by whole segments, such as `/teams/`. `/` is the whole host. */
        paths: string[];
      }>;
    };
    /** What holds findings back whatever their value. All the keys of an entry must fit. */
    rules?: Array<{
      /** Why. Every entry has this or `preset`. */
      reason?: string;
      /** The rules for a common tool. Only `clusters` and `objects` may narrow them. */
      preset?:
        | 'autoscalers'
        | 'rollout-restart'
        | 'cert-manager'
        | 'sidecar-injectors'
        | 'reloader'
        | 'flagger';
      /** As `Kind/namespace/name`, with `*` for any text. */
      objects?: string[];
      /** Fields, each with all below it, such as `spec.replicas`. */
      paths?: string[];
      clusters?: string[];
      /** Field managers. `unknown` is a value that none claims. */
      managers?: string[];
      findings?: Array<'changed' | 'undeclared' | 'missing' | 'orphaned'>;
      /** Whether an autoscaler targets the object, and the live replicas are within its bounds. */
      autoscaled?: boolean;
    }>;
    schedule?: {
      /** Ownership and pull requests. Default: every 5 minutes, for at most 10. */
      git?: { frequency?: HumanDuration | string; timeout?: HumanDuration | string };
      /** Default: every 10 minutes, for at most 10. */
      drift?: { frequency?: HumanDuration | string; timeout?: HumanDuration | string };
      /** The search for entities that register a repository. Default: every minute, for at most 10. */
      catalog?: { frequency?: HumanDuration | string; timeout?: HumanDuration | string };
      /** How long a scan may give no sign of life before it is begun again, on any replica. Default: 30 seconds. */
      takeOverAfter?: HumanDuration | string;
    };
    pullRequests?: {
      /** Whether pull requests from forks are rendered. Default: false. */
      forks?: boolean;
      /** Whether each pull request gets a comment with its diff, for all who can read it. Default: false. */
      comment?: boolean;
    };
    /** The threads that render. */
    workers?: {
      /** How many may render branches and pull requests. As many more may scan for drift. Default: 4. */
      threads?: number;
      /** The heap of each, in MiB. Default: 1024. */
      memory?: number;
    };
    /** What the build of one Kustomization may use. Past any of them it fails with `limit-exceeded`. */
    limits?: {
      /** The size of one file. */
      fileBytes?: number;
      /** The size of all files read. */
      totalBytes?: number;
      /** Levels of maps and lists in a document, and of kustomizations within each other. */
      depth?: number;
      /** Maps, lists and scalars, with aliases expanded. */
      values?: number;
      /** Objects loaded or generated. */
      objects?: number;
      /** Kustomizations visited. */
      kustomizations?: number;
      /** Processor time. */
      seconds?: number;
    };
  };
}
