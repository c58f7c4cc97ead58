import { cpSync } from 'node:fs';
import { TestRepository } from '../git/TestRepository';
import { projectPath } from '../projectPath';
import { commitEdit, Edit, edited } from './Edit';

/** The demo's pull requests. */
export const PULL_REQUESTS: (Edit & { head: string })[] = [
  {
    head: 'update-cart',
    title: 'Update cart',
    file: 'apps/prod/cart/kustomization.yaml',
    before: 'newTag: 1.4.2',
    after: 'newTag: 1.5.0',
  },
  {
    head: 'drop-the-cache',
    title: 'Drop the cache',
    file: 'apps/prod/cart/kustomization.yaml',
    before: '  - ../../components/cart-cache\n',
    after: '',
  },
  {
    head: 'keep-carts',
    title: 'Keep carts for a week',
    file: 'apps/base/cart/cart.toml',
    before: 'keep_for = "24h"',
    after: 'keep_for = "168h"',
  },
  {
    head: 'checkout-memory',
    title: 'Give checkout more memory',
    file: 'apps/base/checkout/deployment.yaml',
    before: 'memory: 128Mi',
    after: 'memory: 256Mi',
  },
  {
    head: 'rotate-key',
    title: 'Rotate the payment key',
    file: 'apps/base/checkout/secret.yaml',
    before: 'not-a-real-key-1',
    after: 'not-a-real-key-2',
  },
  {
    head: 'search-chart',
    title: 'Update the search chart',
    file: 'apps/prod/search/release.yaml',
    before: 'version: 1.2.x',
    after: 'version: 1.3.x',
  },
];

/** Merged, but not applied in staging, where its Kustomization is suspended. */
export const UNAPPLIED: Edit = {
  title: 'Try checkout 2.9.0 in staging',
  file: 'apps/staging/checkout/kustomization.yaml',
  before: 'newTag: 2.8.0',
  after: 'newTag: 2.9.0',
};

/** The pull request in the own repository of reviews. */
export const REVIEWS_PULL_REQUEST = {
  head: 'release',
  title: 'Release reviews 0.8.0',
  file: 'deploy/deployment.yaml',
  before: 'reviews:0.7.1',
  after: 'reviews:0.8.0',
};

function copyOf(example: string): TestRepository {
  const repository = new TestRepository();
  cpSync(projectPath('examples', example), repository.path, { recursive: true });
  return repository;
}

/** `examples/fleet` as a Git repository, with the addresses of this run and a branch for each pull request. */
export function createFleet(urls: { charts: string; reviews: string }): TestRepository {
  const fleet = copyOf('fleet');
  const pointAt = (file: string, before: string, after: string) => ({
    [file]: edited(fleet.read(file), { title: 'The demo', file, before, after }),
  });
  fleet.commit(
    {
      ...pointAt('apps/base/charts/repository.yaml', 'https://charts.example.com', urls.charts),
      ...pointAt('apps/prod/reviews.yaml', 'https://git.example.com/acme/reviews', urls.reviews),
    },
    'Describe the fleet',
  );
  PULL_REQUESTS.forEach(request => commitEdit(fleet, request.head, request));
  return fleet;
}

/** `examples/reviews` as a Git repository, with the branch of its pull request. */
export function createReviews(): TestRepository {
  const reviews = copyOf('reviews');
  reviews.commit({}, 'Describe reviews');
  commitEdit(reviews, REVIEWS_PULL_REQUEST.head, REVIEWS_PULL_REQUEST);
  return reviews;
}
