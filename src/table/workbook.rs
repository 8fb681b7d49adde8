//! Finds a workbook's sheet and its values, which are then read like any CSV file.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Style, Xls, Xlsb, Xlsx};

use super::sheet::{CsvCopy, Failure, too_large};
use crate::limits;
use crate::text::{did_you_mean, list, quoted};

pub struct Sheet {
    pub csv: File,
    pub note: Option<String>,
}

/// The sheet that is named or numbered, or else the first visible one that holds a table.
pub fn to_csv(file: &File, wanted: Option<&str>) -> Result<Sheet, String> {
    let unreadable = |error: Failure| format!("cannot read this workbook: {error}");
    let mut book = open(file).map_err(unreadable)?;
    let names = book.sheet_names();
    if let Some(wanted) = wanted {
        let by_name = names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
        let by_number = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        let name = by_name
            .or_else(by_number)
            .ok_or_else(|| format!("there is no sheet {}; {}", quoted(wanted), did_you_mean(wanted, &names)))?;
        return Ok(Sheet { csv: copy(&mut book, name).and_then(CsvCopy::finish).map_err(unreadable)?, note: None });
    }
    let mut fallback = None;
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let csv = copy(&mut book, &sheet.name).map_err(unreadable)?;
        // A cover sheet has lines of text, but no rows with several cells.
        if csv.rows_with_several_cells >= 2 {
            fallback = Some((sheet.name, csv));
            break;
        }
        fallback = fallback.or((csv.width > 0).then_some((sheet.name, csv)));
    }
    let (name, csv) = fallback.ok_or("no sheet holds any data")?;
    let note = (names.len() > 1)
        .then(|| format!("read sheet {} of {}; `sheet=…` chooses another", quoted(&name), list(&names)));
    Ok(Sheet { csv: csv.finish().map_err(unreadable)?, note })
}

fn open(mut file: &File) -> Result<Sheets<BufReader<&File>>, Failure> {
    let parts = zip::ZipArchive::new(BufReader::new(file)).ok().map(checked_part_names).transpose()?;
    file.rewind()?;
    let bytes = BufReader::new(file);
    let has = |part: &str| parts.iter().flatten().any(|name| name == part);
    Ok(match parts {
        None => Sheets::Xls(Xls::new(bytes)?),
        Some(_) if has("content.xml") => Sheets::Ods(Ods::new(bytes)?),
        Some(_) if has("xl/workbook.bin") => Sheets::Xlsb(Xlsb::new(bytes)?),
        Some(_) => Sheets::Xlsx(Xlsx::new(bytes)?),
    })
}

/// Unpacks each part to nowhere, since the sizes that an archive declares can lie.
fn checked_part_names(mut archive: zip::ZipArchive<BufReader<&File>>) -> Result<Vec<String>, Failure> {
    let (mut names, mut room) = (Vec::new(), limits::WORKBOOK_BYTES);
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        names.push(String::from_utf8_lossy(part.name_raw()).into_owned());
        let size = if part.size() > room { part.size() } else { io::copy(&mut part.take(room + 1), &mut io::sink())? };
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(names)
}

fn copy(book: &mut Sheets<BufReader<&File>>, name: &str) -> Result<CsvCopy, Failure> {
    let mut csv = CsvCopy::new(&match book {
        Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(name)?,
        Sheets::Xlsb(book) => book.merge_cells_by_sheet_name(name)?,
        Sheets::Xls(book) => book.merge_cells_by_sheet_name(name)?,
        Sheets::Ods(_) => Vec::new(),
    })?;
    if let Sheets::Xlsx(book) = book {
        let mut cells = book.worksheet_cells_reader(name)?;
        let is_percentage: Vec<bool> = cells.styles().iter().map(shows_hundredths).collect();
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            let value = match cell.get_value().clone().into() {
                // By its digits, so that 0.07 is 7 and not 7.000000000000001.
                Data::Float(share) if is_percentage.get(style) == Some(&true) => {
                    Data::Float(format!("{share}e2").parse()?)
                }
                value => value,
            };
            csv.put(cell.get_position().0 as usize, cell.get_position().1 as usize, &value)?;
        }
    } else {
        let range = book.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            csv.put(top as usize + row, left as usize + column, value)?;
        }
    }
    Ok(csv)
}

/// A per cent sign in quotes or after a backslash is only text.
fn shows_hundredths(style: &Style) -> bool {
    let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
    code.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%'))
}
