import { getOrMake } from './getOrMake';

type Node<Value> = { next?: WeakMap<object, Node<Value>>; made?: { value: Value } };

/** Remembers what is derived from objects that never change, for as long as all of them are in use. */
export function derived<Inputs extends object[], Value>(
  derive: (...inputs: Inputs) => Value,
): (...inputs: Inputs) => Value {
  const root: Node<Value> = {};
  return (...inputs) => {
    const leaf = inputs.reduce<Node<Value>>(
      (node, input) => getOrMake((node.next ??= new WeakMap()), input, () => ({})),
      root,
    );
    leaf.made ??= { value: derive(...inputs) };
    return leaf.made.value;
  };
}
