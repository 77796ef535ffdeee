//! The `.aux.xml` beside a TIFF. GDAL keeps there what is set on a file that it cannot change, and
//! prefers it to the file's own.

use crate::error::FormatError;
use crate::geo::Crs;
use crate::number::parse_number;
use crate::resolver::{Ending, Files};
use crate::tiff_file::invalid;

/// What it sets for the raster and its first band.
pub(super) struct AuxXml {
    pub(super) transform: Option<[f64; 6]>,
    pub(super) crs: Option<Crs>,
    pub(super) nodata: Option<f64>,
    pub(super) scale: Option<f64>,
    pub(super) offset: Option<f64>,
}

impl AuxXml {
    pub(super) fn read(files: &mut dyn Files) -> Result<Self, FormatError> {
        let bytes = files.companion(Ending::Added("aux.xml"))?.unwrap_or_default();
        let xml = String::from_utf8_lossy(&bytes);
        let band = element(&xml, "PAMRasterBand", "band=\"1\"").unwrap_or_default();
        let number = |name| Ok::<_, FormatError>(numbers(band, name)?.map(|[number]| number));
        Ok(Self {
            transform: numbers(&xml, "GeoTransform")?,
            crs: element(&xml, "SRS", "")
                .and_then(|wkt| Crs::from_wkt(&wkt.replace("&quot;", "\""))),
            nodata: number("NoDataValue")?,
            scale: number("Scale")?,
            offset: number("Offset")?,
        })
    }
}

/// The content of the first element of this `name` whose tag holds `attribute`.
fn element<'a>(xml: &'a str, name: &str, attribute: &str) -> Option<&'a str> {
    let (opening, closing) = (format!("<{name}"), format!("</{name}>"));
    xml.split(&opening).skip(1).find_map(|rest| {
        let (tag, content) = rest.split_once('>')?;
        let is_wanted =
            tag.chars().next().is_none_or(char::is_whitespace) && tag.contains(attribute);
        Some(content.split_once(&closing)?.0).filter(|_| is_wanted)
    })
}

fn numbers<const N: usize>(xml: &str, name: &str) -> Result<Option<[f64; N]>, FormatError> {
    let Some(text) = element(xml, name, "") else { return Ok(None) };
    let numbers: Option<Vec<f64>> =
        text.split(',').take(N + 1).map(|number| parse_number(number.trim())).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers
        .map(Some)
        .ok_or_else(|| invalid(format!("the .aux.xml file beside it has a broken {name}")))
}
