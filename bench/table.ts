/** Prints the head of a Markdown table, and returns a function that prints one row. */
export function startTable(...columns: string[]): (...cells: (string | number)[]) => void {
  const printRow = (...cells: (string | number)[]): void => {
    console.log(`| ${cells.map(formatCell).join(' | ')} |`);
  };
  printRow(...columns);
  printRow(...columns.map(() => '---'));
  return printRow;
}

function formatCell(cell: string | number): string {
  if (typeof cell === 'string') return cell;
  const digits =
    Math.abs(cell) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return cell.toLocaleString('en', digits);
}
