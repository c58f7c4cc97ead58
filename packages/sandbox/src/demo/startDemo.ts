import { ControlPlane } from '../cluster/ControlPlane';
import { startControlPlane } from '../cluster/startControlPlane';
import { TestRepository } from '../git/TestRepository';
import { GiteaRepository } from '../gitea/GiteaRepository';
import { startGitea } from '../gitea/startGitea';
import { changeByHand } from './changeByHand';
import { commitEdit } from './Edit';
import {
  createFleet,
  createReviews,
  PULL_REQUESTS,
  REVIEWS_PULL_REQUEST,
  UNAPPLIED,
} from './fleet';
import { serveCharts } from './serveCharts';
import { startBackstage } from './startBackstage';
import { waitForScans } from './waitForScans';

/** Pushes a repository and opens its pull requests, which get their numbers in this order. */
async function publish(
  remote: GiteaRepository,
  repository: TestRepository,
  pullRequests: { head: string; title: string }[],
) {
  await remote.push(repository);
  for (const { head, title } of pullRequests) {
    await remote.openPullRequest({ head, title });
  }
}

/** Starts and seeds everything. Plumbline is told only where the forge and the clusters are, and what it may fetch. */
export async function startDemo(step: (text: string) => void, database?: object) {
  step('Starting Gitea, a chart repository, and the API servers of prod and staging');
  const [gitea, charts, prod, staging] = await Promise.all([
    startGitea(),
    serveCharts(),
    startControlPlane({ controllers: true }),
    startControlPlane({ viewerReadsSecrets: false }),
  ]);

  step('Applying examples/fleet as Flux would, pushing it, and opening pull requests');
  const remote = await gitea.createRepository('fleet');
  const reviewsRemote = await gitea.createRepository('reviews');
  const repository = createFleet({ charts: charts.url, reviews: reviewsRemote.url });
  const reviews = createReviews();
  const behind = new TestRepository();
  behind.git('pull', repository.path, 'main');
  commitEdit(repository, 'main', UNAPPLIED);
  const others = { [reviewsRemote.url]: reviews };
  await Promise.all([
    prod.reconcile({ repository, entry: 'clusters/prod', url: remote.url, others }),
    staging.reconcile({ repository: behind, entry: 'clusters/staging', url: remote.url }),
    publish(remote, repository, PULL_REQUESTS),
    publish(reviewsRemote, reviews, [REVIEWS_PULL_REQUEST]),
  ]);

  step("Changing the clusters behind Git's back");
  await changeByHand({ prod, staging });

  step('Starting Backstage');
  const registration = (path: string, cluster: ControlPlane, readSecrets: boolean) => ({
    repository: remote.url,
    path,
    connection: { kubeconfig: cluster.viewerKubeconfig, context: cluster.context, readSecrets },
  });
  const backstage = await startBackstage(
    {
      integrations: { gitea: [gitea.integration] },
      plumbline: {
        clusters: {
          prod: registration('clusters/prod', prod, true),
          staging: registration('clusters/staging', staging, false),
        },
        fetch: { allow: [{ host: charts.host }, { host: gitea.integration.host }] },
        rules: [{ preset: 'rollout-restart' }],
      },
    },
    { database },
  );
  const webhook = `${backstage.url}/api/events/http/gitea`;
  await Promise.all([remote, reviewsRemote].map(it => it.addWebhook(webhook)));

  step('Waiting for the first scans');
  const failures = await waitForScans(backstage.url, 'component:default/cart', backstage.ended);
  return { backstage, gitea, remote, prod, failures };
}
