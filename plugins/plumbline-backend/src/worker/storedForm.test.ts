import { GitRepository, Renderer } from '@plumbline/engine';
import { TestRepository } from '@plumbline/sandbox';
import { cartOverlay, deployment, fleet, kustomization } from '../__testUtils__/fleet';
import { unpackObjects } from '../database/objects';
import { storedForm } from './storedForm';

const team = `${kustomization('team', './team')}  postBuild:\n    substitute: { TAG: v1 }\n`;

describe('storedForm', () => {
  it('packs again only the owners that moved, and gives what a fresh renderer does', async () => {
    const git = new TestRepository({
      ...fleet,
      'apps/prod/team.yaml': team,
      'team/search.yaml': deployment('search', `search:$\{TAG}`),
    });
    const repository = await GitRepository.open(git.path);
    const warm = new Renderer(repository);
    async function formAt(revision, renderer = warm) {
      const snapshot = await repository.snapshot(revision, { branch: 'main' });
      const { owners } = await renderer.render({ name: 'prod', path: 'clusters/prod' }, snapshot);
      const form = storedForm(owners, { branch: 'main', revision, isOwn: () => true });
      return Object.fromEntries(form.map(({ owner, objects }) => [owner.ref.name, objects]));
    }
    const first = await formAt(git.git('rev-parse', 'HEAD'));

    for (const files of [
      { 'README.md': 'Fleet' },
      // The variable keeps its value, so the team's objects stay the very same, but its line moves.
      { 'apps/prod/team.yaml': `\n\n${team}` },
      { 'overlays/cart/kustomization.yaml': `\n${cartOverlay('1.4.2')}` },
    ]) {
      const revision = git.commit(files);
      const form = await formAt(revision);
      const fresh = await formAt(revision, new Renderer(repository));

      expect(Object.values(form).map(unpackObjects)).toEqual(
        Object.values(fresh).map(unpackObjects),
      );
      expect(form.cart === first.cart).toBe(!files['overlays/cart/kustomization.yaml']);
    }
    repository.close();
    await git.remove();
  });
});
