import { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { MessageChannel, MessagePort } from 'node:worker_threads';
import { Download, ExternalError, FetchedMirror, Fetcher } from '@plumbline/engine';
import { Endpoint, expose, wrap } from 'comlink';
import { Ask, Question } from '../fetch/Reading';
import { Mirror } from './openMirror';

/** What a task may call in the main thread. */
type MainThread = {
  ask: Ask;
  /** The ids of the processes that the task waits for. */
  setChildren(ids: number[]): void;
};

/** Node's port is an `EventTarget`, as comlink wants, though its type does not say so. */
const endpointOf = (port: MessagePort) => port as unknown as Endpoint;

function kill(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}

/** The main thread's side: a port for one task. A thread that ends leaves its processes running, so they are ended here. */
export function openTaskPort(ask: Ask): MessagePort {
  const { port1, port2 } = new MessageChannel();
  let children: number[] = [];
  const main: MainThread = {
    ask,
    setChildren(ids) {
      children = ids;
    },
  };
  expose(main, endpointOf(port1));
  port1.once('close', () => setImmediate(() => children.forEach(kill)));
  return port2;
}

function fetcherAsking(ask: Ask): Fetcher {
  async function get<Given>(question: Question): Promise<Given> {
    const answer = await ask(question);
    if ('problem' in answer) {
      const { code, message, ...details } = answer.problem;
      throw new ExternalError(code, message, details);
    }
    return answer.given as Given;
  }
  return {
    download: download => get<Download>({ download }),
    mirror: mirror => get<FetchedMirror>({ mirror }),
  };
}

/** Tells of this thread's processes as they start and end, until the function that it gives is called. */
function watchChildren(report: (ids: number[]) => unknown): () => void {
  const ids = new Set<number>();
  function onChild(message: unknown) {
    const { process: child } = message as { process: ChildProcess };
    child.once('spawn', () => report([...ids.add(child.pid!)]));
    child.once('exit', () => ids.delete(child.pid!) && report([...ids]));
  }
  subscribe('child_process', onChild);
  return () => {
    unsubscribe('child_process', onChild);
    report([]);
  };
}

/** The worker's side: has a task fetch through the port that comes with it. */
export function withTaskPort<Task extends { mirror: Mirror }, Result>(
  run: (task: Task) => Promise<Result>,
) {
  return async (task: Task & { port?: MessagePort }): Promise<Result> => {
    const { port, ...rest } = task;
    const main = wrap<MainThread>(endpointOf(port!));
    const stopWatching = watchChildren(ids => main.setChildren(ids));
    try {
      const fetcher = fetcherAsking(question => main.ask(question));
      return await run({ ...rest, mirror: { ...task.mirror, fetcher } } as Task);
    } finally {
      stopWatching();
      port!.close();
    }
  };
}
