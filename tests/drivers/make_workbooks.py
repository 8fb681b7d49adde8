"""Makes the workbooks that the tests read. Its argument says which."""

import io
import sys
import zipfile
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
import xlwt


def sheets() -> None:
    """Saves clean.csv as people keep it: after a cover sheet, under a title, and away from the corner."""
    cases = pd.read_csv("clean.csv")
    cases["seen on"] = [date(2024, 1, 1) + timedelta(days=row % 9) for row in range(len(cases))]
    rows = [
        [],
        [None, "Ward survey"],
        [],
        [None, *cases.columns],
        *([None, *row] for row in cases.itertuples(index=False)),
    ]
    titled = {
        "Cover": [["Made-up data"], ["for a test"]],
        "Cases": rows,
        "Other": [["x", "class"], ["a", "A"], ["b", "B"]],
    }
    for name in "book.xlsx", "book.ods":
        with pd.ExcelWriter(name) as book:
            for title, cells in titled.items():
                pd.DataFrame(cells, dtype=object).to_excel(book, sheet_name=title, header=False, index=False)
    old = xlwt.Workbook()
    as_date = xlwt.easyxf(num_format_str="YYYY-MM-DD")
    for title, cells in titled.items():
        sheet = old.add_sheet(title)
        for row, values in enumerate(cells):
            for column, value in enumerate(values):
                sheet.write(row, column, value, *([as_date] if isinstance(value, date) else []))
    old.save("book.xls")


@dataclass
class Cell:
    shown: str
    value: Any = None
    code: str = "General"
    # What an ods file says of its type and value.
    ods: str = 'office:value-type="string"'


def number(shown: str, value: float, code: str, kind: str = "float") -> Cell:
    return Cell(shown, value, code, f'office:value-type="{kind}" office:value="{value}"')


def time(minutes: int, code: str) -> Cell:
    style = 'table:style-name="long" ' if "[" in code else ""
    ods = f'{style}office:value-type="time" office:time-value="PT{minutes // 60}H{minutes % 60}M00S"'
    return Cell(f"{minutes // 60:02}:{minutes % 60:02}", minutes / 1440, code, ods)


def save(name: str, rows: list[list[Cell]], merged: range, hidden_rows: range, hidden_column: int) -> None:
    """Saves one sheet in every format. The first column is merged from each row of `merged` to the next."""
    Path(f"{name}.csv").write_text("".join(",".join(cell.shown for cell in row) + "\n" for row in rows))
    new, old = openpyxl.Workbook(), xlwt.Workbook()
    new_sheet, old_sheet, ods_rows = new.active, old.add_sheet("Sheet"), []
    for row, cells in enumerate(rows):
        ods_cells = []
        for column, cell in enumerate(cells):
            if column == 0 and merged.start < row < merged.stop and row not in merged:
                ods_cells.append("<table:covered-table-cell/>")
                continue
            value = cell.shown if cell.value is None else cell.value
            new_sheet.cell(row + 1, column + 1, value).number_format = cell.code
            last, span = row, ""
            if column == 0 and row in merged:
                last, span = row + merged.step - 1, f' table:number-rows-spanned="{merged.step}"'
                new_sheet.merge_cells(start_row=row + 1, end_row=last + 1, start_column=1, end_column=1)
                old_sheet.write_merge(row, last, 0, 0, value)
            elif cell.shown.startswith("#"):
                old_sheet.row(row).set_cell_error(column, cell.shown)
            else:
                value = xlwt.Formula(value[1:]) if cell.shown.startswith("=") else value
                old_sheet.write(row, column, value, xlwt.easyxf(num_format_str=cell.code))
            text = "" if cell.shown.startswith("=") else f"<text:p>{cell.shown}</text:p>"
            ods_cells.append(f"<table:table-cell {cell.ods}{span}>{text}</table:table-cell>")
        new_sheet.row_dimensions[row + 1].hidden = old_sheet.row(row).hidden = row in hidden_rows
        visibility = ' table:visibility="collapse"' if row in hidden_rows else ""
        ods_rows.append(f"<table:table-row{visibility}>{''.join(ods_cells)}</table:table-row>")
    new_sheet.column_dimensions[chr(ord("A") + hidden_column)].hidden = old_sheet.col(hidden_column).hidden = True
    new.save(f"{name}.xlsx")
    old.save(f"{name}.xls")
    with zipfile.ZipFile(f"{name}.ods", "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        ods.writestr(
            "content.xml",
            '<office:document-content><office:automatic-styles><number:time-style style:name="hours" '
            'number:truncate-on-overflow="false"/><style:style style:name="long" style:data-style-name="hours"/>'
            '</office:automatic-styles><office:body><office:spreadsheet><table:table table:name="Sheet">'
            f'<table:table-column table:number-columns-repeated="{hidden_column}"/>'
            f'<table:table-column table:visibility="collapse"/>{"".join(ods_rows)}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )


def formats() -> None:
    rows = [[Cell(name) for name in ["ward", "oxygen", "ratio", "fee", "room", "wait", "shift", "grade", "class"]]]
    for row in range(40):
        ratio, fee, room = (11 + row * 7 % 40) / 10, 5.25 + row * 11 % 40, 1 + row % 3 * 5
        rows.append(
            [
                Cell(["North", "South"][row // 20]),
                number(f"{60 + row}%", (60 + row) / 100, "0%", "percentage"),
                number(f"{ratio}", ratio, "0.0_%"),
                number(f"${fee}", fee, '"$"0.00', "currency"),
                number(f"{room:03}", room, "000"),
                time(300 + row * 13 % 40 * 47, "[h]:mm"),
                time([420, 1140][row % 4 // 3], "h:mm"),
                Cell(["lo", "hi", "hi", "#REF!", "lo"][row % 5]),
                Cell("AB"[row % 2]),
            ]
        )
    save("shown", rows, merged=range(1, 41, 20), hidden_rows=range(5, 7), hidden_column=2)


def formulas() -> None:
    rows = [[Cell(name) for name in ["x", "twice", "class"]]]
    for row in range(2, 12):
        twice = Cell(f"=A{row}*2", ods=f'table:formula="of:=[.A{row}]*2"')
        rows.append([number(str(row), row, "0"), twice, Cell("AB"[row % 2])])
    save("formulas", rows, merged=range(0), hidden_rows=range(0), hidden_column=1)


def others() -> None:
    with zipfile.ZipFile("tables.zip", "w") as archive:
        archive.write("clean.csv")
    pd.read_csv("clean.csv").to_pickle("frame.pkl")
    # A workbook with a password is kept in the container of an xls file, under another name.
    book, saved = xlwt.Workbook(), io.BytesIO()
    book.add_sheet("Sheet")
    book.save(saved)

    def entry(name: str) -> bytes:
        return name.encode("utf-16le").ljust(64, b"\0") + bytes([2 * len(name) + 2])

    Path("locked.xlsx").write_bytes(saved.getvalue().replace(entry("Workbook"), entry("EncryptedPackage")))


def large() -> None:
    with (
        zipfile.ZipFile("large.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(1100):
            part.write(bytes(1 << 20))


{make.__name__: make for make in (sheets, formats, formulas, others, large)}[sys.argv[1]]()
