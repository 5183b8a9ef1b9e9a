"""Results as Markdown tables that also read well in a terminal."""

Row = dict[str, str]


def print_table(title: str, rows: list[Row]) -> None:
    """Columns of figures are aligned to the right."""
    widths = {heading: max(len(heading), *(len(row[heading]) for row in rows)) for heading in rows[0]}
    figures = {heading for heading, cell in rows[0].items() if cell[0].isdigit()}

    def print_row(row: Row) -> None:
        cells = (f"{row[heading]:{'>' if heading in figures else '<'}{width}}" for heading, width in widths.items())
        print(f"| {' | '.join(cells)} |", flush=True)

    print(f"\n{title}\n")
    print_row({heading: heading for heading in widths})
    print_row({heading: (":" if heading in figures else "").rjust(width, "-") for heading, width in widths.items()})
    for row in rows:
        print_row(row)
