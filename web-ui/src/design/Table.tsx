import { useState, type ReactNode } from "react";
import { count } from "../units/format";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Makes the column sortable. Unknown values come last either way. */
  order?: (row: Row) => number | string | null;
  number?: boolean;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row) => string | number;
  isCurrent?: (row: Row) => boolean;
  rowTestId?: string;
  pageRows?: number;
}

const collator = new Intl.Collator("en", { numeric: true });

function sorted<Row>(rows: Row[], order: NonNullable<Column<Row>["order"]>, falling: boolean): Row[] {
  return rows.toSorted((first, second) => {
    const [a, b] = [order(first), order(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return (falling ? -1 : 1) * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
  });
}

/** Rows in the order given, until a heading is clicked. A long table shows a page and offers more. */
export function Table<Row>({ label, columns, rows, rowKey, isCurrent, rowTestId, pageRows = 50 }: Props<Row>) {
  const [sort, setSort] = useState<{ title: string; falling: boolean }>();
  const [pages, setPages] = useState(1);
  const order = columns.find(({ title }) => title === sort?.title)?.order;
  const shown = (order && sort ? sorted(rows, order, sort.falling) : rows).slice(0, pages * pageRows);
  return (
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ title, number = false, order }) => {
              const falling = sort?.title === title ? sort.falling : undefined;
              return (
                <th
                  key={title}
                  scope="col"
                  className={number ? "number" : undefined}
                  aria-sort={falling === undefined ? undefined : falling ? "descending" : "ascending"}
                >
                  {order ? (
                    <button onClick={() => setSort({ title, falling: !(falling ?? !number) })}>{title}</button>
                  ) : (
                    title
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={rowKey(row)} aria-current={isCurrent?.(row)} data-testid={rowTestId}>
              {columns.map(({ title, number, cell }) => (
                <td key={title} className={number ? "number" : undefined}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < rows.length && (
        <p className="more muted">
          {count(shown.length)} of {count(rows.length)} <button onClick={() => setPages(pages * 2)}>Show more</button>
        </p>
      )}
    </div>
  );
}
