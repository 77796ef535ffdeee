//! A GeoTIFF's directory of keys, which holds its reference system (OGC GeoTIFF 1.1).

use serde::{Deserialize, Serialize};

use super::crs::{Crs, Unit};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_CRS: u16 = 2048;
const PROJECTED_CRS: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const LINEAR_UNIT: u16 = 3076;

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_AREA: u16 = 1;
const METRE: u16 = 9001;
const FOOT: u16 = 9002;
const USER_DEFINED: u16 = 32767;
/// The tag that holds the keys' texts.
const TEXTS: u16 = 34737;
/// ArcGIS and GDAL keep well-known text in a citation that begins so.
const WKT_CITATION: &str = "ESRI PE String = ";

/// The three tags, as they stand in the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GeoKeys {
    /// A header and then each key, in four numbers: its id, the tag that holds its value, a count, and
    /// the value or its place in that tag.
    pub(crate) directory: Vec<u16>,
    pub(crate) numbers: Vec<f64>,
    pub(crate) texts: String,
}

#[cfg(feature = "geotiff")]
impl GeoKeys {
    /// Whether the file's coordinates are those of its cells' centres.
    pub(crate) fn is_pixel_a_point(&self) -> bool {
        const PIXEL_IS_POINT: u16 = 2;
        self.value(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    pub(crate) fn into_crs(mut self) -> Crs {
        const US_SURVEY_FOOT: u16 = 9003;
        let (geographic, projected) = (self.value(GEOGRAPHIC_CRS), self.value(PROJECTED_CRS));
        let model = self.value(MODEL_TYPE).filter(|&model| model != USER_DEFINED);
        let model = model.or(projected.and(Some(PROJECTED))).or(geographic.and(Some(GEOGRAPHIC)));
        let (code, unit) = match (model, self.value(LINEAR_UNIT)) {
            (Some(GEOGRAPHIC), _) => (geographic, Unit::Degree),
            (_, Some(FOOT | US_SURVEY_FOOT)) => (projected, Unit::Foot),
            _ => (projected, Unit::Metre),
        };
        let epsg = code.filter(|code| (1..USER_DEFINED).contains(code)).map(u32::from);
        let cited = self.texts.split('|').find_map(|text| text.strip_prefix(WKT_CITATION));
        let crs = match cited.and_then(Crs::from_wkt) {
            Some(cited) if epsg.is_none() => cited,
            _ if model.is_none() => return Crs::in_unit(unit),
            _ => Crs { epsg, unit, ..Crs::default() },
        };
        // A `Georeference` always gives corners.
        for key in self.directory.chunks_exact_mut(4).skip(1).filter(|key| key[0] == RASTER_TYPE) {
            key[3] = PIXEL_IS_AREA;
        }
        Crs { keys: Some(self), ..crs }
    }

    fn value(&self, id: u16) -> Option<u16> {
        let mut keys = self.directory.chunks_exact(4).skip(1);
        keys.find(|key| key[0] == id && key[1] == 0).map(|key| key[3])
    }
}

impl GeoKeys {
    /// The keys that give `crs`, if it is known.
    pub(crate) fn of(crs: &Crs) -> Option<Self> {
        if crs.keys.is_some() {
            return crs.keys.clone();
        }
        let code =
            crs.epsg.and_then(|code| code.try_into().ok()).filter(|&code| code < USER_DEFINED);
        let mut texts = String::new();
        let (model, rest) = match (code, crs.unit) {
            (Some(code), Unit::Degree) => (GEOGRAPHIC, vec![[GEOGRAPHIC_CRS, 0, 1, code]]),
            (Some(code), unit) => {
                let unit = if unit == Unit::Foot { FOOT } else { METRE };
                (PROJECTED, vec![[PROJECTED_CRS, 0, 1, code], [LINEAR_UNIT, 0, 1, unit]])
            }
            (None, _) => {
                texts = format!("{WKT_CITATION}{}|", crs.wkt.as_ref()?);
                (USER_DEFINED, vec![[PROJECTED_CITATION, TEXTS, texts.len().try_into().ok()?, 0]])
            }
        };
        let header = [1, 1, 0, 2 + rest.len() as u16];
        let first = [header, [MODEL_TYPE, 0, 1, model], [RASTER_TYPE, 0, 1, PIXEL_IS_AREA]];
        let directory = first.into_iter().chain(rest).flatten().collect();
        Some(Self { directory, numbers: Vec::new(), texts })
    }
}
