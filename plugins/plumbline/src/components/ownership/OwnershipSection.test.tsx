import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { fakeClient } from '../../__testUtils__/fakeClient';
import {
  cluster,
  entitySummary,
  file,
  IMAGE,
  matched,
  object,
  origin,
  originSummary,
  owner,
  ownerRef,
  ref,
} from '../../__testUtils__/fixtures';
import { renderForCart } from '../../__testUtils__/renderForCart';
import { useLocation, useNavigate } from '../../navigation';
import { GitOpsTab } from '../tab/GitOpsTab';

const manifest = {
  kind: 'Deployment',
  spec: {
    token: { $hidden: true },
    host: { $unknown: 'HOST is not defined' },
    template: { spec: { containers: [{ name: 'app', image: 'cart:1.4.2' }] } },
  },
};
const origins = [originSummary(), originSummary({ by: 'images', origin: origin('prod.yaml', 9) })];
const CART = '/?object=Deployment/shop/cart';

function show(url, data = {}) {
  const client = fakeClient({ objects: [object({ manifest })], origins, ...data });
  renderForCart(<GitOpsTab />, client, { url });
  return client;
}
const linesThatSet = path => screen.findByRole('group', { name: `Lines that set ${path}` });

describe("an object's YAML", () => {
  it('gives the lines that set a field, in order and linked, by the keyboard alone', async () => {
    const client = show(CART);

    await userEvent.click(await screen.findByRole('button', { name: 'kind: Deployment' }));
    await userEvent.keyboard('{End}{Enter}');

    const steps = await within(await linesThatSet(IMAGE)).findAllByRole('listitem');
    expect(steps.map(step => step.textContent)).toEqual([
      'apps/base/cart/deployment.yaml:18declares it',
      'prod.yaml:9sets it by imagesHas the last word',
    ]);
    expect(within(steps[1]).getByRole('link')).toHaveAttribute('href', origins[1].origin.url);
    expect(client.listOrigins).toHaveBeenLastCalledWith(
      expect.objectContaining({ object: 'object-cart', path: IMAGE }),
    );
  });

  it('opens at the field of a key value', async () => {
    show('/');
    await userEvent.click(await screen.findByRole('link', { name: 'image' }));
    expect(await linesThatSet(IMAGE)).toBeVisible();
  });

  it.each([
    ['spec.template.spec.containers[0].image', /Lines that set.*name=app/],
    ['spec.token', /The value is a secret, so it is hidden/],
    ['spec.host', /The value is unknown: HOST is not defined/],
    ['spec.gone', /has no field spec\.gone in prod/],
    ['not a path', /has no field not a path in prod/],
  ])('opens at the field %s of its URL', async (field, words) => {
    show(`${CART}&field=${encodeURIComponent(field)}`);
    expect(await screen.findByRole('region', { name: 'Deployed by' })).toHaveTextContent(words);
  });

  it('admits it when no line is known', async () => {
    show(`${CART}&field=kind`, { origins: [] });
    expect(await screen.findByText('No line is known to set this field.')).toBeVisible();
  });

  it('is found among hundreds of objects', async () => {
    const others = Array.from({ length: 300 }, (_, n) =>
      object({ id: `${n}`, ref: ref('Role', `r${n}`) }),
    );
    show(CART, { pageSize: 500, objects: [...others, object({ manifest })] });
    expect(
      await screen.findByRole('group', { name: /^YAML of Deployment shop\/cart/ }),
    ).toBeVisible();
  });

  it('says so when the URL names an object that is not there', async () => {
    show('/?object=Job/shop/gone');
    expect(await screen.findByText('This entity has no Job/shop/gone in prod.')).toBeVisible();
  });
});

describe('the search for objects', () => {
  function Address() {
    const navigate = useNavigate();
    return (
      <button title="address" onClick={() => navigate('/?view=objects&search=role')}>
        {useLocation().search}
      </button>
    );
  }

  function searchFor(words) {
    const objects = [object(), object({ id: 'role', ref: ref('Role', 'reader') })];
    const page = (
      <>
        <Address />
        <GitOpsTab />
      </>
    );
    renderForCart(page, fakeClient({ objects }), { url: `/?view=objects&search=${words}` });
    return screen.findByRole('searchbox');
  }

  it('follows the URL, as when the reader goes back', async () => {
    const field = await searchFor('deployment');
    await userEvent.click(screen.getByTitle('address'));

    expect(await screen.findByRole('button', { name: 'Role shop/reader' })).toBeVisible();
    expect(field).toHaveValue('role');
  });

  it('goes to the URL as it is typed, and keeps its field when emptied', async () => {
    const field = await searchFor('deployment');
    await userEvent.clear(field);
    await waitFor(() => expect(screen.getByTitle('address')).not.toHaveTextContent('search'));

    await userEvent.type(field, 'reader');
    await waitFor(() => expect(screen.getByTitle('address')).toHaveTextContent('search=reader'));
  });
});

describe('the files', () => {
  it('lead from a shared one to all who read it', async () => {
    show('/');
    await userEvent.click(await screen.findByRole('radio', { name: '2 files, 1 shared' }));

    expect(await screen.findByRole('link', { name: /^shared by 2/ })).toHaveAttribute(
      'href',
      '/gitops/files?file=apps%2Fbase%2Fcart%2Fdeployment.yaml&repository=https%3A%2F%2Fgit.example.com%2Facme%2Ffleet',
    );
  });

  it('narrow to those of the owner that the URL names', async () => {
    const db = owner({ ref: ownerRef('prod', 'db'), files: [file('db.yaml')] });
    show('/?view=files&owner=Kustomization/shop/db', { owners: [owner(), db] });
    expect(await screen.findByRole('list', { name: 'Files' })).toHaveTextContent(/^db\.yaml$/);
  });
});

describe('the chain as a list', () => {
  it('leads from the repository to the objects, and says which dependency is missing', async () => {
    const dependsOn = [
      { ref: ownerRef('prod', 'db'), found: true },
      { ref: ownerRef('prod', 'vault'), found: false },
    ];
    show('/?view=chain&chain=list', { owners: [owner({ dependsOn })] });

    const list = await screen.findByRole('list', { name: 'The chain from the repository' });
    expect(list).toHaveTextContent(
      /acme\/fleet, main.*flux-system.*shop\/cart.*1 object.*shop\/vault, which is not rendered in prod.*Depends on shop\/db/,
    );
    await userEvent.click(within(list).getByRole('link', { name: '1 object' }));
    expect(await screen.findByRole('button', { name: 'Deployment shop/cart' })).toBeVisible();
  });
});

describe('a roll-up', () => {
  it('lists its parts in place of objects, and spells out only the owners in trouble', async () => {
    show('/', {
      clusters: [cluster({ match: matched({ by: 'parts' }) })],
      owners: [owner(), owner({ ref: ownerRef('prod', 'reports'), status: 'failed' })],
      entities: [entitySummary()],
    });

    expect(await screen.findByRole('link', { name: 'cart' })).toBeVisible();
    expect(screen.getByRole('list', { name: 'Deployed by' }).children).toHaveLength(1);
    expect(screen.getByRole('list', { name: 'Deployed by' })).toHaveTextContent(
      'Cannot render shop/reports',
    );
    expect(screen.queryByRole('radio', { name: /object/ })).toBeNull();
  });
});
