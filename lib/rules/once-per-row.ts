// Several predicates on one column often need the same costly expression. Marking it changes nothing for Postgres, but
// lets the audit compute it once for each row.

/** The expression must raise no error on any value, since it is then computed ahead of every guard. Marks do not nest. */
export function oncePerRow(expression: string): string {
  return `/*once*/(${expression})/*end*/`;
}

export function replaceOncePerRow(sql: string, replace: (expression: string) => string): string {
  return sql.replace(/\/\*once\*\/(.*?)\/\*end\*\//gs, (_, expression: string) => replace(expression));
}
