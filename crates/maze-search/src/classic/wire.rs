//! The npm package's JSON, kept apart from the private fields so that they can change.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use grid_geometry::Point;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{ClassicRequest, ClassicResult, Heuristic};

impl Serialize for Heuristic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Heuristic {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "ClassicRequest", expecting = "a request with a maze, start, end and heuristic")]
struct WireRequest {
    maze: Vec<Vec<u8>>,
    start: [i64; 2],
    end: [i64; 2],
    heuristic: Heuristic,
}

impl Serialize for ClassicRequest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (map, size) = (self.map(), self.map().size());
        let cell = |x: u32, y: u32| u8::from(map.is_wall(Point::new(x.into(), y.into())));
        let row = |y| (0..size.width()).map(|x| cell(x, y)).collect();
        let maze = (0..size.height()).map(row).collect();
        WireRequest { maze, start: self.start(), end: self.end(), heuristic: self.heuristic() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ClassicRequest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let WireRequest { maze, start, end, heuristic } = WireRequest::deserialize(deserializer)?;
        Self::new(&maze, start, end, heuristic).map_err(D::Error::custom)
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "ClassicResult", rename_all = "camelCase", expecting = "a classic result")]
struct WireResult<'a> {
    msg: Cow<'a, str>,
    status: u8,
    #[serde(default)]
    elapsed: f64,
    num_visited: u64,
    route: Cow<'a, [[i64; 2]]>,
    cost: Option<u64>,
}

impl<'a> From<&'a ClassicResult> for WireResult<'a> {
    fn from(result: &'a ClassicResult) -> Self {
        Self {
            msg: result.msg().into(),
            status: result.status(),
            elapsed: result.elapsed(),
            num_visited: result.num_visited(),
            route: result.route().into(),
            cost: result.cost(),
        }
    }
}

impl Serialize for ClassicResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WireResult::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ClassicResult {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wire = WireResult::deserialize(deserializer)?;
        if !(wire.elapsed.is_finite() && wire.elapsed >= 0.0) {
            return Err(D::Error::custom("elapsed must be 0 or more milliseconds"));
        }
        let result = Self::new(wire.route.to_vec(), wire.num_visited, wire.elapsed);
        if WireResult::from(&result) != wire {
            return Err(D::Error::custom(format_args!(
                "msg, status and cost do not all agree with a route of {} cells",
                wire.route.len()
            )));
        }
        Ok(result)
    }
}
