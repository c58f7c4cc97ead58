import { TestRepository } from '../git/TestRepository';

/** One edit of one file of an example. */
export type Edit = { title: string; file: string; before: string; after: string };

/** The text of a file, edited. */
export function edited(text: string, { title, file, before, after }: Edit): string {
  if (!text.includes(before)) {
    throw new Error(`"${title}" edits "${before.trim()}", which the example's ${file} lacks`);
  }
  return text.replace(before, after);
}

/** Commits an edit on a branch. */
export function commitEdit(repository: TestRepository, branch: string, edit: Edit): void {
  const { title, file } = edit;
  repository.commitOn(branch, { [file]: edited(repository.read(file), edit) }, title);
}
