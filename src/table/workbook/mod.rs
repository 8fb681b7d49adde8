//! Finds a workbook's sheet and its values.

mod sheet;

use std::io::{self, BufReader, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Style, Xls, Xlsb, Xlsx};

pub use sheet::Sheet;
use sheet::too_large;

use super::block::Value;
use super::store::Store;
use crate::limits;
use crate::text::{did_you_mean, list, quoted};

type Failure = Box<dyn std::error::Error>;

/// The sheet that is named or numbered, or else the first visible one that holds a table.
pub fn read(store: &Store, wanted: Option<&str>, notes: &mut Vec<String>) -> Result<Box<Sheet>, String> {
    let unreadable = |error: Failure| format!("cannot read this workbook: {error}");
    let mut book = open(store).map_err(unreadable)?;
    let names = book.sheet_names();
    if let Some(wanted) = wanted {
        let by_name = names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
        let by_number = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        let name = by_name
            .or_else(by_number)
            .ok_or_else(|| format!("there is no sheet {}; {}", quoted(wanted), did_you_mean(wanted, &names)))?;
        return copy(&mut book, name).map_err(unreadable);
    }
    let mut fallback = None;
    for about in book.sheets_metadata().to_vec() {
        if about.visible != SheetVisible::Visible || about.typ != SheetType::WorkSheet {
            continue;
        }
        let sheet = copy(&mut book, &about.name).map_err(unreadable)?;
        if sheet.holds_a_table() {
            fallback = Some((about.name, sheet));
            break;
        }
        fallback = fallback.or((sheet.len() > 0).then_some((about.name, sheet)));
    }
    let (name, sheet) = fallback.ok_or("no sheet holds any data")?;
    if names.len() > 1 {
        notes.push(format!("read sheet {} of {}; `sheet=…` chooses another", quoted(&name), list(&names)));
    }
    Ok(sheet)
}

fn open(store: &Store) -> Result<Sheets<BufReader<Store>>, Failure> {
    let parts = zip::ZipArchive::new(BufReader::new(store.rewound()?)).ok().map(checked_part_names).transpose()?;
    let bytes = BufReader::new(store.rewound()?);
    let has = |part: &str| parts.iter().flatten().any(|name| name == part);
    Ok(match parts {
        None => Sheets::Xls(Xls::new(bytes)?),
        Some(_) if has("content.xml") => Sheets::Ods(Ods::new(bytes)?),
        Some(_) if has("xl/workbook.bin") => Sheets::Xlsb(Xlsb::new(bytes)?),
        Some(_) => Sheets::Xlsx(Xlsx::new(bytes)?),
    })
}

/// Unpacks each part to nowhere, since the sizes that an archive declares can lie.
fn checked_part_names(mut archive: zip::ZipArchive<BufReader<Store>>) -> Result<Vec<String>, Failure> {
    let (mut names, mut room) = (Vec::new(), limits::WORKBOOK_BYTES);
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        names.push(String::from_utf8_lossy(part.name_raw()).into_owned());
        let size = if part.size() > room { part.size() } else { io::copy(&mut part.take(room + 1), &mut io::sink())? };
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(names)
}

fn copy(book: &mut Sheets<BufReader<Store>>, name: &str) -> Result<Box<Sheet>, Failure> {
    let mut sheet = Box::<Sheet>::default();
    let merged = match book {
        Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(name)?,
        Sheets::Xlsb(book) => book.merge_cells_by_sheet_name(name)?,
        Sheets::Xls(book) => book.merge_cells_by_sheet_name(name)?,
        Sheets::Ods(_) => Vec::new(),
    };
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
            put(&mut sheet, cell.get_position(), &value)?;
        }
    } else {
        let range = book.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            put(&mut sheet, (top + row as u32, left + column as u32), value)?;
        }
    }
    sheet.finish(&merged)?;
    Ok(sheet)
}

fn put(sheet: &mut Sheet, (row, column): (u32, u32), value: &Data) -> Result<(), Failure> {
    let text = match value {
        Data::Float(number) => return sheet.put(row, column, Value::Number(*number)),
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        other => other.to_string(),
    };
    sheet.put(row, column, Value::Text(&text))
}

/// A per cent sign in quotes or after a backslash is only text.
fn shows_hundredths(style: &Style) -> bool {
    let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
    code.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%'))
}
