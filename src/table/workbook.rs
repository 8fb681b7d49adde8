//! Copies one sheet of a workbook to a temporary CSV file, which is then read like any other.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsb, Xlsx};

use crate::limits;
use crate::text::{did_you_mean, format_number, list, quoted};

type Failure = Box<dyn std::error::Error>;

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
    let note =
        (names.len() > 1).then(|| format!("read sheet {} of {}; --sheet chooses another", quoted(&name), list(&names)));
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

fn too_large() -> Failure {
    format!("it unpacks to more than the limit of {} MiB; save the sheet as CSV", limits::WORKBOOK_BYTES >> 20).into()
}

fn copy(book: &mut Sheets<BufReader<&File>>, name: &str) -> Result<CsvCopy, Failure> {
    let mut csv = CsvCopy::new()?;
    if let Sheets::Xlsx(book) = book {
        let mut cells = book.worksheet_cells_reader(name)?;
        while let Some(cell) = cells.next_cell()? {
            let (row, column) = cell.get_position();
            csv.put(row as usize, column as usize, &cell.get_value().clone().into())?;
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

/// Takes cells in reading order. Rows end at their last value, and are padded once the width is known.
struct CsvCopy {
    /// Each row's number of cells and of bytes.
    rows: Vec<(usize, usize)>,
    ragged: BufWriter<File>,
    bytes: u64,
    width: usize,
    cells_in_row: usize,
    rows_with_several_cells: usize,
}

impl CsvCopy {
    fn new() -> io::Result<Self> {
        let ragged = BufWriter::new(tempfile::tempfile()?);
        Ok(Self { rows: Vec::new(), ragged, bytes: 0, width: 0, cells_in_row: 0, rows_with_several_cells: 0 })
    }

    fn put(&mut self, row: usize, column: usize, value: &Data) -> Result<(), Failure> {
        let Some(text) = cell_text(value) else { return Ok(()) };
        if row >= 1 << 24 || column >= limits::COLUMNS {
            return Err(too_large());
        }
        if row >= self.rows.len() {
            self.rows.resize(row + 1, (1, 0));
            self.cells_in_row = 0;
        }
        let is_in_order = row + 1 == self.rows.len();
        let (cells, bytes) = &mut self.rows[row];
        let gap = (column + 1)
            .checked_sub(*cells)
            .filter(|&gap| is_in_order && (gap > 0 || *bytes == 0))
            .ok_or("its cells are out of order")?;
        io::copy(&mut io::repeat(b',').take(gap as u64), &mut self.ragged)?;
        self.ragged.write_all(text.as_bytes())?;
        (*cells, *bytes) = (column + 1, *bytes + gap + text.len());
        self.bytes += (gap + text.len()) as u64;
        self.width = self.width.max(column + 1);
        self.cells_in_row += 1;
        self.rows_with_several_cells += usize::from(self.cells_in_row == 2);
        if self.bytes > limits::WORKBOOK_BYTES { Err(too_large()) } else { Ok(()) }
    }

    fn finish(self) -> Result<File, Failure> {
        let mut ragged = self.ragged.into_inner()?;
        ragged.rewind()?;
        let (mut ragged, mut csv) = (BufReader::new(ragged), BufWriter::new(tempfile::tempfile()?));
        let (mut row, mut size) = (Vec::new(), 0);
        for (cells, bytes) in self.rows {
            row.resize(bytes, 0);
            ragged.read_exact(&mut row)?;
            row.resize(if bytes == 0 { 0 } else { bytes + self.width - cells }, b',');
            row.push(b'\n');
            size += row.len() as u64;
            if size > limits::WORKBOOK_BYTES {
                return Err(too_large());
            }
            csv.write_all(&row)?;
        }
        Ok(csv.into_inner()?)
    }
}

fn cell_text(value: &Data) -> Option<String> {
    Some(match value {
        Data::Empty => return None,
        Data::String(text) if text.is_empty() => return None,
        Data::String(text) => format!("\"{}\"", text.replace('"', "\"\"")),
        Data::Float(number) => format_number(*number),
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        other => other.to_string(),
    })
}
