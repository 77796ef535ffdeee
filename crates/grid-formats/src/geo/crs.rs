//! A coordinate reference system, kept as its file gave it so that it can be written again.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::geo_keys::GeoKeys;

/// Longitude and latitude on WGS 84, and the first of its UTM zones in each hemisphere, less 1.
pub(super) const WGS_84: u32 = 4326;
const UTM_NORTH: u32 = 32600;
const UTM_SOUTH: u32 = 32700;
const WGS_84_WKT: &str = concat!(
    r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],"#,
    r#"PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#
);

/// The unit of a raster's coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Unit {
    /// Also that of a raster that names none.
    #[default]
    Metre,
    /// The international foot or the US survey foot, which differ by two parts in a million.
    Foot,
    /// Longitude and latitude.
    Degree,
}

impl Unit {
    /// Every unit.
    pub const ALL: [Self; 3] = [Self::Metre, Self::Foot, Self::Degree];
    pub(super) const METRES_IN_A_FOOT: f64 = 0.3048;

    /// `m`, `ft` or `deg`.
    pub const fn symbol(self) -> &'static str {
        ["m", "ft", "deg"][self as usize]
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.symbol())
    }
}

/// A coordinate reference system. The default is none, with coordinates in metres.
///
/// ```
/// use grid_formats::{Crs, Unit};
///
/// let crs = Crs::from_wkt(r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984"]]"#).unwrap();
/// assert_eq!((crs.epsg(), crs.unit()), (Some(4326), Unit::Degree));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crs {
    pub(super) epsg: Option<u32>,
    pub(super) unit: Unit,
    pub(super) wkt: Option<String>,
    /// A GeoTIFF's keys can define a system that has no code.
    pub(super) keys: Option<GeoKeys>,
}

impl Crs {
    /// The system with an EPSG code, whose coordinates are in `unit`.
    pub fn from_epsg(code: u32, unit: Unit) -> Self {
        Self { epsg: Some(code), unit, ..Self::default() }
    }

    /// The system that well-known text describes, as in a `.prj` file. `None` if it is no such text.
    pub fn from_wkt(text: &str) -> Option<Self> {
        let wkt = text.trim();
        let packed = wkt.to_ascii_uppercase().replace(char::is_whitespace, "");
        let (kind, rest) = packed.split_once("[\"")?;
        let is_projected =
            ["PROJCS[", "PROJCRS[", "LOCAL_CS["].iter().any(|key| packed.contains(key));
        let unit = match packed.rsplit_once("UNIT[\"").and_then(|(_, unit)| unit.split('"').next())
        {
            _ if !is_projected && (packed.contains("GEOGC") || kind == "GEODCRS") => Unit::Degree,
            _ if !is_projected => return None,
            Some(name) if name.contains("FOOT") || name.contains("FEET") => Unit::Foot,
            _ => Unit::Metre,
        };
        let epsg = own_code(&packed).or_else(|| code_by_name(rest.split('"').next()?));
        Some(Self { epsg, unit, wkt: Some(wkt.to_owned()), keys: None })
    }

    /// A system of which only the unit is known.
    pub fn in_unit(unit: Unit) -> Self {
        Self { unit, ..Self::default() }
    }

    /// Its EPSG code, if that is known.
    pub fn epsg(&self) -> Option<u32> {
        self.epsg
    }

    /// The unit of its coordinates.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// Whether the file gave a system at all.
    pub fn is_known(&self) -> bool {
        self.epsg.is_some() || self.wkt.is_some() || self.keys.is_some()
    }

    /// Its name as GDAL takes one: `EPSG:32616`, or else its well-known text.
    pub fn name(&self) -> Option<String> {
        self.epsg.map(|code| format!("EPSG:{code}")).or_else(|| self.wkt.clone())
    }

    /// The text of a `.prj` file. From a code alone it is known only for WGS 84 and its UTM zones.
    pub fn wkt(&self) -> Option<String> {
        self.wkt.clone().or_else(|| match self.epsg? {
            WGS_84 => Some(WGS_84_WKT.to_owned()),
            code => utm_wkt(code),
        })
    }

    /// Whether the two are surely not the same.
    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        matches!((self.epsg, other.epsg), (Some(one), Some(other)) if one != other)
            || self.is_known() && other.is_known() && self.unit != other.unit
    }
}

/// The code that closes the outermost bracket. Those further in are a datum's or a unit's.
fn own_code(packed: &str) -> Option<u32> {
    let (before, code) = packed.strip_suffix("]]")?.rsplit_once("[\"EPSG\",")?;
    let is_code = before.ends_with(",AUTHORITY") || before.ends_with(",ID");
    code.trim_matches('"').parse().ok().filter(|_| is_code)
}

/// Esri's text has names and no codes.
fn code_by_name(name: &str) -> Option<u32> {
    let Some(zone) = name.strip_prefix("WGS_1984_UTM_ZONE_") else {
        return matches!(name, "GCS_WGS_1984" | "WGS84").then_some(WGS_84);
    };
    let north = zone.strip_suffix('N').map(|number| (UTM_NORTH, number));
    let (base, number) = north.or(zone.strip_suffix('S').map(|number| (UTM_SOUTH, number)))?;
    number.parse().ok().filter(|number| (1..=60).contains(number)).map(|number: u32| base + number)
}

fn utm_wkt(code: u32) -> Option<String> {
    let zone = Some(code % 100).filter(|zone| (1..=60).contains(zone))?;
    let (half, northing) = match code - zone {
        UTM_NORTH => ('N', 0),
        UTM_SOUTH => ('S', 10_000_000),
        _ => return None,
    };
    let meridian = i64::from(zone) * 6 - 183;
    Some(format!(
        "PROJCS[\"WGS_1984_UTM_Zone_{zone}{half}\",{WGS_84_WKT},PROJECTION[\"Transverse_Mercator\"],\
         PARAMETER[\"False_Easting\",500000.0],PARAMETER[\"False_Northing\",{northing}.0],\
         PARAMETER[\"Central_Meridian\",{meridian}.0],PARAMETER[\"Scale_Factor\",0.9996],\
         PARAMETER[\"Latitude_Of_Origin\",0.0],UNIT[\"Meter\",1.0]]"
    ))
}
