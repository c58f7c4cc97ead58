import { remotesOf } from './remotes';

afterEach(() => jest.restoreAllMocks());

/** A real fetcher, to which any host below `.invalid` answers with these files, by path. No request leaves the process. */
export function fakeServer(files) {
  const asked = [];
  jest.spyOn(global, 'fetch').mockImplementation(async (url, { headers }) => {
    const { pathname } = new URL(url);
    asked.push({ pathname, ...Object.fromEntries(headers) });
    return new Response(files[pathname], { status: pathname in files ? 200 : 404 });
  });
  return { ...remotesOf([{ host: '*.invalid' }]), asked };
}
