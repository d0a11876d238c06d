// hyparquet finds a column's data by its name, so two columns of one name must get two names before any is read.

import { type FileMetaData, parquetSchema, type SchemaTree } from "hyparquet";

/** Numbers the later columns as the core does in a CSV file, and returns the paths of the leaves. */
function renamedLeaves({ children }: SchemaTree, path: string[]): string[][] {
  const taken = new Set<string>();
  return children.flatMap((child) => {
    const { name } = child.element;
    for (let copy = 2; taken.has(child.element.name); copy++) child.element.name = `${name} (${copy})`;
    taken.add(child.element.name);
    const own = [...path, child.element.name];
    return child.children.length > 0 ? renamedLeaves(child, own) : [own];
  });
}

/** A row group holds one chunk for each leaf of the schema, in the same order. */
export function makeNamesDistinct(metadata: FileMetaData): void {
  const paths = renamedLeaves(parquetSchema(metadata), []);
  for (const { columns } of metadata.row_groups) {
    if (columns.length !== paths.length) throw new Error("a row group lacks a column");
    for (const [leaf, { meta_data }] of columns.entries()) {
      if (meta_data) meta_data.path_in_schema = paths[leaf] ?? [];
    }
  }
}
