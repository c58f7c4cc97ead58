import { act, renderHook } from '@testing-library/react';
import { useLoaded } from './useLoaded';

function slowLoad() {
  const load = jest.fn(
    () => new Promise((resolve, reject) => Object.assign(load, { resolve, reject })),
  );
  return load;
}

describe('useLoaded', () => {
  it('shows a load that news has overtaken, and then loads only the latest', async () => {
    const [first, second, third] = [slowLoad(), slowLoad(), slowLoad()];
    const { result, rerender } = renderHook(useLoaded, { initialProps: first });
    rerender(second);
    rerender(third);
    expect(third).not.toHaveBeenCalled();

    await act(async () => first.resolve('old'));
    expect(result.current.value).toBe('old');
    await act(async () => third.resolve('new'));
    expect(result.current.value).toBe('new');
    expect([first, second, third].map(load => load.mock.calls.length)).toEqual([1, 0, 1]);
  });

  it('keeps a failure until another load ends, and tells when that is a retry', async () => {
    const load = slowLoad();
    const { result } = renderHook(useLoaded, { initialProps: load });
    await act(async () => load.reject('down'));
    expect(result.current).toMatchObject({ error: 'down', isRetrying: false });

    act(() => result.current.retry());
    expect(result.current).toMatchObject({ error: 'down', isRetrying: true });
    await act(async () => load.resolve('up'));
    expect(result.current).toMatchObject({ value: 'up', error: undefined, isRetrying: false });
  });
});
