"""Saves clean.csv as people keep it in a workbook: after a cover sheet, under a title, and away from the corner."""

import zipfile
from datetime import date, timedelta

import openpyxl
import pandas as pd
import xlwt

cases = pd.read_csv("clean.csv")
cases["seen on"] = [date(2024, 1, 1) + timedelta(days=row % 9) for row in range(len(cases))]
rows = [[], [None, "Ward survey"], [], [None, *cases.columns], *([None, *row] for row in cases.itertuples(index=False))]
sheets = {"Cover": [["Made-up data"], ["for a test"]], "Cases": rows, "Other": [["x", "class"], ["a", "A"], ["b", "B"]]}

for name in "book.xlsx", "book.ods":
    with pd.ExcelWriter(name) as book:
        for title, cells in sheets.items():
            pd.DataFrame(cells, dtype=object).to_excel(book, sheet_name=title, header=False, index=False)

old = xlwt.Workbook()
as_date = xlwt.easyxf(num_format_str="YYYY-MM-DD")
for title, cells in sheets.items():
    sheet = old.add_sheet(title)
    for row, values in enumerate(cells):
        for column, value in enumerate(values):
            sheet.write(row, column, value, *([as_date] if isinstance(value, date) else []))
old.save("book.xls")

book = openpyxl.Workbook()
sheet = book.active
sheet.append(["ward", "oxygen", "class"])
for row in range(20):
    sheet.append([["North", "South"][row // 10], (7 + row) / 100, "AB"[row % 2]])
    sheet.cell(row + 2, 2).number_format = "0%"
sheet.merge_cells("A2:A11")
sheet.merge_cells("A12:A21")
book.save("formatted.xlsx")

with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb, bomb.open("xl/sharedStrings.xml", "w") as part:
    for _ in range(1100):
        part.write(bytes(1 << 20))
