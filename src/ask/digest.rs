//! Names for calls and rows, made from their content.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// Outputs store these in order to be resumed, so what goes into one cannot change between releases.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(Box<str>);

impl Digest {
    pub fn of(content: &impl Serialize) -> Self {
        // Only a map with keys that are not text fails to serialize, and none is given.
        let bytes = serde_json::to_vec(content).unwrap_or_default();
        Self(format!("{:016x}", xxh3_64(&bytes)).into())
    }
}
