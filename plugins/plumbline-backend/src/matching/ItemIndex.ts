import { ObjectRef, withoutHash } from '@plumbline/model';
import { KeyIndex } from './KeyIndex';
import { Selection } from './Selection';

type About<Item> = (item: Item) => { owner: ObjectRef; object: ObjectRef };

/** Cheaper than `objectKey`, and equal for more objects. */
const keyOf = ({ kind, namespace, name }: ObjectRef) => `${kind}/${namespace}/${name}`;
const roughKey = (ref: ObjectRef) => keyOf(withoutHash(ref));

/** Things that are each about one object, arranged so that many selections can each find theirs. */
export class ItemIndex<Item> {
  readonly #about;
  readonly #index;

  constructor(items: readonly Item[], about: About<Item>) {
    this.#about = about;
    this.#index = new KeyIndex(items, item => {
      const { owner, object } = about(item);
      return [roughKey(object), roughKey(owner)];
    });
  }

  /** Those that any of these selections `has`, in order, at a cost that does not grow with the others. */
  of(...selections: Selection[]): Item[] {
    const keys = selections.flatMap(({ objects }) =>
      objects.flatMap(({ ref, unhashedName: name }) => [
        roughKey(ref),
        ...(name ? [keyOf({ ...ref, name })] : []),
      ]),
    );
    return this.#index
      .withAny(keys)
      .filter(item => selections.some(selection => selection.has(this.#about(item))));
  }
}
