import { hrefOf, useLocation, useNavigate } from '../../navigation';
import { PlaceParam, SectionId } from './places';

type Param =
  PlaceParam | 'cluster' | 'view' | 'chain' | 'owner' | 'search' | 'diff' | 'layout' | 'drift';

/** New values for some search params. `undefined` drops one. */
export type Choices = Partial<Record<Param, string | undefined>>;

/** Marks a choice that the reader made on this very page. After a reload the mark no longer matches. */
const IN_PLACE = { chosenIn: String(performance.timeOrigin) };

/** Whether the reader came to a location by a control that they are still looking at. */
export function isChosenInPlace({ state }: { state?: unknown }): boolean {
  return (state as Partial<typeof IN_PLACE> | undefined)?.chosenIn === IN_PLACE.chosenIn;
}

/** The choices that the URL keeps. Each new one also notes its section, so that the URL opens there. */
export function useChoices(section?: SectionId) {
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  const params = new URLSearchParams(search);

  function hrefWith(choices: Choices): string {
    return hrefOf(pathname, { ...Object.fromEntries(params), ...choices }, section);
  }

  return {
    chosen: (name: Param) => params.get(name) ?? undefined,
    /** For a link, which scrolls to what it names. */
    hrefWith,
    /** For a control, which leaves the page where it is. */
    choose: (choices: Choices, options?: { replace: boolean }) =>
      navigate(hrefWith(choices), { ...options, state: IN_PLACE }),
  };
}
