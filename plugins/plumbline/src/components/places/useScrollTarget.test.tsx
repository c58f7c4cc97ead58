import { fireEvent, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { fakeClient } from '../../__testUtils__/fakeClient';
import { change, pullRequest } from '../../__testUtils__/fixtures';
import { renderForCart } from '../../__testUtils__/renderForCart';
import { useLocation } from '../../navigation';
import { GitOpsTab } from '../tab/GitOpsTab';

const observers = new Set<() => void>();
let scrolled: Element[];

/** What is scrolled to when the page changes its size, which jsdom does not report by itself. */
function afterResize(): string[] {
  scrolled = [];
  observers.forEach(notify => notify());
  return scrolled.map(element => element.textContent);
}

beforeAll(() => {
  Element.prototype.scrollIntoView = function scrollIntoView() {
    scrolled.push(this);
  };
  window.ResizeObserver = class {
    constructor(private readonly notify) {}
    observe = () => observers.add(this.notify);
    unobserve = () => {};
    disconnect = () => observers.delete(this.notify);
  };
});

function Address() {
  const { search, hash } = useLocation();
  return <output aria-label="Address">{search + hash}</output>;
}

const show = url =>
  renderForCart(
    <>
      <GitOpsTab />
      <Address />
    </>,
    fakeClient({ pullRequests: [pullRequest()], changes: [change()] }),
    { url },
  );

describe("the tab's URL", () => {
  it.each([
    ['#drift', /^Drift in prod/],
    ['?drift=held', /^Drift in prod/],
    ['?pullRequest=pr-41', /^#41 Update cart/],
    ['?pullRequest=pr-41&change=prod/Deployment/shop/cart', /^ChangesDeployment shop\/cart/],
    ['?object=Deployment/shop/cart', /^Deployment shop\/cart/],
    ['?pullRequest=pr-41&object=Deployment/shop/cart&field=kind#ownership', /^kind: Deployment/],
  ])('scrolls to the one place that %s names', async (url, words) => {
    show(`/${url}`);
    await waitFor(() => expect(afterResize()).toEqual([expect.stringMatching(words)]));
  });

  it('lets go once the reader scrolls', async () => {
    show('/#drift');
    await waitFor(() => expect(afterResize()).toHaveLength(1));

    fireEvent.wheel(window);
    expect(afterResize()).toEqual([]);
  });

  it('keeps a choice and its section, without moving the page', async () => {
    show('/');
    await userEvent.click(await screen.findByRole('radio', { name: 'YAML' }));

    expect(screen.getByLabelText('Address')).toHaveTextContent(
      '?pullRequest=pr-41&diff=yaml#pull-requests',
    );
    expect(afterResize()).toEqual([]);
  });
});
